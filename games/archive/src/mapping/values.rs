//! Tag values as CIF's types. Each `…_text` is the way back.

use chess_cif::Integer;
use chess_cif::{
    Date, GameResult, PlayerId, PlayerIdList, Rating, RatingList, Round, Termination,
    TerminationId, Time, TimeControl, TitleId, TitleList,
};

pub(super) fn parsed<T: std::str::FromStr>(value: &str) -> Option<T> {
    value.parse().ok()
}

pub(super) fn text(value: impl std::fmt::Display) -> Option<String> {
    Some(value.to_string())
}

pub(super) fn count(value: &str) -> Option<Integer> {
    value.parse::<u32>().ok().map(Integer::from)
}

pub(super) fn positive(value: &str) -> Option<Integer> {
    count(value).filter(|number| *number != 0)
}

fn is_digits(text: &str, length: usize) -> bool {
    text.len() == length && is_number(text)
}

/// The known start of a date such as `2020.03.05`, `20200305`, `2020/3/5(木)` or `2020年3月5日`.
pub(super) fn date(value: &str) -> Option<Date> {
    let parts: Vec<&str> = match is_digits(value, 8) {
        true => vec![&value[..4], &value[4..6], &value[6..]],
        false => value.split(|c| "./- 　(（年月日T".contains(c)).collect(),
    };
    let is_known = |&(part, length): &(&str, usize)| {
        (is_digits(part, length) || (length == 2 && is_digits(part, 1)))
            && part.bytes().any(|digit| digit != b'0')
    };
    let known = parts.into_iter().zip([4, 2, 2]).take_while(is_known);
    let known: Vec<String> = known.map(|(part, _)| format!("{part:0>2}")).collect();
    parsed(&known.join("-")).map(Date::new)
}

/// PGN's `2020.03.??`.
pub(super) fn dotted_date_text(date: Date) -> Option<String> {
    let parts: Vec<&str> = date.value.split('-').chain(["??"; 2]).take(3).collect();
    Some(parts.join("."))
}

/// PSN's `2020/03/05`.
pub(super) fn slashed_date_text(date: Date) -> Option<String> {
    Some(date.value.replace('-', "/"))
}

pub(super) fn time(value: &str) -> Option<Time> {
    let has_form = value
        .split(':')
        .map(|part| is_digits(part, 2))
        .eq([true; 3]);
    has_form.then(|| Time::new(value))
}

pub(super) fn time_text(time: Time) -> Option<String> {
    Some(time.value)
}

pub(super) fn result(value: &str) -> Option<GameResult> {
    matches!(value, "1-0" | "0-1" | "1/2-1/2").then(|| GameResult::new(value))
}

pub(super) fn result_text(result: GameResult) -> Option<String> {
    Some(result.value)
}

/// PSN's `1-0` is a win for sente, who is Black; CIF's is one for White.
pub(super) fn sente_result(value: &str) -> Option<GameResult> {
    result(other_side(value))
}

pub(super) fn sente_result_text(result: GameResult) -> Option<String> {
    text(other_side(&result.value))
}

fn other_side(result: &str) -> &str {
    match result {
        "1-0" => "0-1",
        "0-1" => "1-0",
        other => other,
    }
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Free text is a round too; only numbers have a range.
pub(crate) fn is_round_in_range(round: &str) -> bool {
    let (number, subround) = round.split_once('.').unwrap_or((round, "1"));
    let is_in_range = |text: &str| matches!(text.parse::<u8>(), Ok(1..));
    !(is_number(number) && is_number(subround)) || (is_in_range(number) && is_in_range(subround))
}

pub(super) fn round(value: &str) -> Option<Round> {
    parsed(value).filter(|_| is_round_in_range(value))
}

/// PGN's `time forfeit` is CIF's `TimeForfeit`.
pub(super) fn termination(value: &str) -> Option<Termination> {
    let joined = value.replace(' ', "");
    let mut known = TerminationId::ALL.iter();
    let id = known.find(|id| id.as_str().eq_ignore_ascii_case(&joined))?;
    Some(Termination::Id(*id))
}

pub(super) fn country(value: &str) -> Option<String> {
    let is_code = value.len() == 3 && value.bytes().all(|byte| byte.is_ascii_uppercase());
    is_code.then(|| value.to_owned())
}

/// CIF has no room for the longer codes of Scid, so they are cut.
pub(super) fn eco(value: &str) -> Option<String> {
    match value.as_bytes() {
        [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', ..] => Some(value[..3].to_owned()),
        _ => None,
    }
}

/// PGN's `-`, for no time control, is an empty element.
pub(super) fn time_control(value: &str) -> Option<TimeControl> {
    parsed(if value == "-" { "" } else { value })
}

pub(super) fn time_control_text(control: TimeControl) -> Option<String> {
    text(if control.is_empty() { "-" } else { &control })
}

pub(super) fn elo(value: &str) -> Option<RatingList> {
    Some(RatingList::new().with_score([Rating::new("Elo", positive(value)?)]))
}

pub(super) fn elo_text(list: RatingList) -> Option<String> {
    let value = list.score.first()?.value.to_string();
    (elo(&value) == Some(list)).then_some(value)
}

pub(super) fn title(value: &str) -> Option<TitleList> {
    let known: TitleId = parsed(&format!(":{value}"))?;
    Some(vec![chess_cif::Title::Id(known)])
}

pub(super) fn title_text(list: TitleList) -> Option<String> {
    match list.as_slice() {
        [title] => text(title.to_string().trim_start_matches(':')),
        _ => None,
    }
}

pub(super) fn fide_id(value: &str) -> Option<PlayerIdList> {
    Some(PlayerIdList::new().with_id([PlayerId::new(parsed(":FIDE")?, parsed(value)?)]))
}

pub(super) fn fide_id_text(list: PlayerIdList) -> Option<String> {
    let value = list.id.first()?.value.to_string();
    (fide_id(&value) == Some(list)).then_some(value)
}
