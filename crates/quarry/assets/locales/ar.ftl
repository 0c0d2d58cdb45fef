# A model's translation. No speaker of Arabic has checked it.
language-name = العربية (ترجمة آلية)

quarry = المحجر
continue = متابعة
new-game = لعبة جديدة
load = تحميل
save = حفظ
options = الخيارات
quit = خروج
best = الأفضل: { $tally }
tally = الجواهر { $gems } من { $all }

paused = توقف مؤقت
unplugged = اللاعب { $player }: اضغط زرًا.
resume = استئناف
restart = إعادة المرحلة
leave = مغادرة اللاعب { $player }
to-title = القائمة الرئيسية

ending = انتهت نوبة العمل
mishaps = { $count ->
    [zero] بلا حوادث
    [one] حادث واحد
    [two] حادثان
    [few] { $count } حوادث
    [many] { $count } حادثًا
   *[other] { $count } حادث
}

join = للانضمام اضغط 2 أو Start
level-rim = الحافة
level-shaft = البئر
level-deep-cut = الشق العميق
sign-run = اركض بالزرين { $left } و{ $right }. اضغط { $jump } مطولًا لتقفز عاليًا.
sign-pick = اضرب بالمعول بالزر { $dig }. الخنافس تكره الأحذية أيضًا.
sign-cracked = الصخر المتشقق ينكسر بالمعول.
sign-crate = المكان عالٍ؟ ادفع الصندوق.
sign-dig-down = اضغط { $down } مطولًا لتحفر إلى الأسفل.
sign-planks = اضغط { $down } مع { $jump } لتهبط عبر الألواح.
sign-stones = الصناديق تصلح للعبور فوقها.

greenroom-back = رجوع
greenroom-options = الخيارات
greenroom-volume-music = الموسيقى
greenroom-volume-effects = المؤثرات
greenroom-fullscreen = ملء الشاشة
greenroom-language = اللغة
greenroom-action-left = يسار
greenroom-action-right = يمين
greenroom-action-down = أسفل
greenroom-action-jump = قفز
greenroom-action-dig = حفر
greenroom-action-pause = توقف
greenroom-reset-controls = إعادة ضبط الأزرار
greenroom-rebind = اضغط مفتاحًا أو زرًا للأمر { $action }.
greenroom-rebind-swap = الزر { $button } مخصص للأمر { $action }. اضغطه مرة أخرى للتبديل.
greenroom-rebind-reserved = الزر { $button } مستخدم. جرّب غيره.
greenroom-conflict = الزر { $button } مخصص أيضًا للأمر { $action }.
greenroom-not-saved = لم يتم الحفظ: { $why }

greenroom-save = حفظ
greenroom-load = تحميل
greenroom-slot = الخانة { $number }
greenroom-slot-run = آخر فانوس
greenroom-set-aside = { $slot }، نسخة محفوظة جانبًا
greenroom-empty = فارغة
greenroom-cannot-load = يتعذر التحميل
greenroom-saved = تم الحفظ.
greenroom-delete = حذف
greenroom-ask-delete = هل تريد حذف { $slot } نهائيًا؟
greenroom-ask-overwrite = هل تريد الحفظ فوق { $slot }؟
greenroom-yes = نعم
greenroom-no = لا
