const DAY: u64 = 24 * 60 * 60;
/// The calendar repeats after 400 years.
const CYCLE_DAYS: u64 = 146_097;

/// A time in seconds since 1970, as `2001-09-09 01:46 UTC`. The game side knows no time zone.
pub(super) fn utc(seconds: u64) -> String {
    let (mut year, mut day) = (1970 + seconds / DAY / CYCLE_DAYS * 400, seconds / DAY % CYCLE_DAYS);
    let leap_days =
        |year: u64| u64::from(year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 }));
    while day >= 365 + leap_days(year) {
        (day, year) = (day - 365 - leap_days(year), year + 1);
    }
    let mut month = 1;
    for length in [31, 28 + leap_days(year), 31, 30, 31, 30, 31, 31, 30, 31, 30] {
        if day < length {
            break;
        }
        (day, month) = (day - length, month + 1);
    }
    let (hour, minute) = (seconds % DAY / 3600, seconds % 3600 / 60);
    format!("{year}-{month:02}-{:02} {hour:02}:{minute:02} UTC", day + 1)
}

#[test]
fn dates_agree_with_the_date_command() {
    let dates = [0, 951_868_740, 1_798_761_599, 4_107_542_400, 99_999_999_999].map(utc);
    let expected = [
        "1970-01-01 00:00",
        "2000-02-29 23:59",
        "2026-12-31 23:59",
        "2100-03-01 00:00",
        "5138-11-16 09:46",
    ];
    assert_eq!(dates, expected.map(|it| format!("{it} UTC")));
}
