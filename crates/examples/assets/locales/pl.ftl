# A model's translation. It has no `hint`, so that comes from English.
language-name = Polski
coins = { $count ->
    [0] Brak monet
    [one] Jedna moneta
    [few] { $count } monety
   *[many] { $count } monet
}
