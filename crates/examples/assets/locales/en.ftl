language-name = English
hint = Press { $button } for another language.
coins = { $count ->
    [0] No coins
    [one] One coin
   *[other] { $count } coins
}
