# A model's translation. No speaker of Japanese has checked it.
language-name = 日本語（機械翻訳）

quarry = 採石場
continue = つづきから
new-game = はじめから
load = ロード
save = セーブ
options = 設定
quit = 終了
best = ベスト：{ $tally }
tally = 宝石 { $gems }/{ $all }

paused = 一時停止
unplugged = プレイヤー{ $player }：ボタンを押してください。
resume = 再開
restart = ステージをやり直す
leave = プレイヤー{ $player }が抜ける
to-title = タイトルへ

ending = 今日の仕事はおしまい
mishaps = ミス { $count }回

join = 2かStartで参加
level-rim = がけのふち
level-shaft = たて坑
level-deep-cut = 深い切り通し
sign-run = { $left }と{ $right }で走る。{ $jump }を長押しで高くジャンプ。
sign-pick = { $dig }でつるはしを振る。虫は踏んでも倒せる。
sign-cracked = ひびのある岩はつるはしで壊せる。
sign-crate = 高すぎる？　木箱を押そう。
sign-dig-down = { $down }を押しながら下へ掘る。
sign-planks = { $down }と{ $jump }で板をすり抜けて降りる。
sign-stones = 木箱は足場になる。

greenroom-back = 戻る
greenroom-options = 設定
greenroom-volume-music = 音楽
greenroom-volume-effects = 効果音
greenroom-fullscreen = 全画面
greenroom-language = 言語
greenroom-action-left = 左
greenroom-action-right = 右
greenroom-action-down = 下
greenroom-action-jump = ジャンプ
greenroom-action-dig = 掘る
greenroom-action-pause = 停止
greenroom-reset-controls = 操作を元に戻す
greenroom-rebind = 「{ $action }」に使うキーかボタンを押してください。
greenroom-rebind-swap = { $button }は「{ $action }」に使われています。もう一度押すと入れ替えます。
greenroom-rebind-reserved = { $button }は使用中です。別のものを押してください。
greenroom-conflict = { $button }は「{ $action }」にも使われています。
greenroom-not-saved = 保存できませんでした：{ $why }

greenroom-save = セーブ
greenroom-load = ロード
greenroom-slot = スロット{ $number }
greenroom-slot-run = 最後のランタン
greenroom-set-aside = { $slot }（退避）
greenroom-empty = 空き
greenroom-cannot-load = ロードできません
greenroom-saved = セーブしました。
greenroom-delete = 削除
greenroom-ask-delete = { $slot }を完全に削除しますか？
greenroom-ask-overwrite = { $slot }に上書きしますか？
greenroom-yes = はい
greenroom-no = いいえ
