# The ready menus have their own English, under keys that begin with `greenroom-`.
language-name = English

quarry = Quarry
continue = Continue
new-game = New game
load = Load
save = Save
options = Options
quit = Quit
best = Best: { $tally }
tally = { $gems } of { $all } { $all ->
    [one] gem
   *[other] gems
}

paused = Paused
unplugged = Player { $player }: press a button.
resume = Resume
restart = Restart level
leave = Player { $player } leaves
to-title = Title

ending = The shift is over
mishaps = { $count ->
    [0] No mishaps
    [one] One mishap
   *[other] { $count } mishaps
}

## Levels. A map names these in its `title`, and a sign in its `text`.

join = To join, press 2 or Start
level-rim = The rim
level-shaft = The shaft
level-deep-cut = The deep cut
sign-run = { $left } and { $right } run. Hold { $jump } to jump high.
sign-pick = { $dig } swings the pick. Beetles also hate boots.
sign-cracked = Cracked rock breaks under the pick.
sign-crate = Too high? Push the crate.
sign-dig-down = Hold { $down } to dig down.
sign-planks = { $down } and { $jump } drop through planks.
sign-stones = Crates make good stepping stones.

greenroom-action-left = Left
greenroom-action-right = Right
greenroom-action-down = Down
greenroom-action-jump = Jump
greenroom-action-dig = Dig
