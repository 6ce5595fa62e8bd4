//! A tour of the CIF model: `cargo run --example tour`.

use chess_cif::{
    Application, Archive, ArchiveDataItem, Error, GameFlag, GameFlags, MoveStyle, MoveStyleChoice,
    ReadOptions, RgbColor, elements,
};

const SAMPLE: &str = include_str!("sample.cif");

const FAULTY: &str = r#"<movestyle identifier="Loud">
  <foreground>C0392</foreground>
  <fontstyle>bold</fontstyle>
</movestyle>"#;

fn main() -> Result<(), Error> {
    let (mut styles, mut flags) = (Vec::new(), GameFlags::new());
    for section in elements::CIF.from_xml(SAMPLE)?.archive {
        match section {
            Archive::Data(data) => styles.extend(data.items.into_iter().filter_map(as_style)),
            Archive::Game(game) => {
                let own = game.info.head.and_then(|head| head.flags);
                flags.extend(own.unwrap_or_default().items);
            }
            _ => {}
        }
    }

    println!("Move styles in examples/sample.cif");
    styles.iter().for_each(show_style);
    styles.push(MoveStyle::new(":GoodMoves".parse()?));
    println!("  and, by mistake, one called :GoodMoves");
    for warning in MoveStyle::check_names(&styles)? {
        println!("  warning: {warning}");
    }

    println!("\nFlags of its game");
    for flag in &flags {
        println!("  {flag}{}", known_to(flag.applications()));
    }

    println!("\nBuilt or changed in code, then validated and written");
    let green = MoveStyleChoice::Background(RgbColor::rgba(0x27, 0xAE, 0x60, 0x80));
    let style = MoveStyle::new(":Novelty".parse()?).with_choice(green);
    println!("  {}", style.to_xml("movestyle")?);
    flags.remove(GameFlag::Blunder);
    flags.insert(GameFlag::Tactics);
    println!("  {}", flags.to_xml("flags")?);

    println!("\nA document that is refused");
    for (line, number) in FAULTY.lines().zip(1..) {
        println!("  {number} | {line}");
    }
    let verdict = MoveStyle::from_xml_with(FAULTY, &ReadOptions::new().all_errors(true));
    for error in verdict.expect_err("it has two faults").all() {
        println!("  error: {error}");
    }
    Ok(())
}

fn as_style(item: ArchiveDataItem) -> Option<MoveStyle> {
    match item {
        ArchiveDataItem::Movestyle(style) => Some(style),
        _ => None,
    }
}

fn show_style(style: &MoveStyle) {
    let predefined = style.identifier.predefined().into_iter();
    let known = known_to(predefined.flat_map(|style| style.applications()));
    println!("  {:?}{known}", style.identifier);
    match &style.choice {
        Some(MoveStyleChoice::Foreground(color)) => {
            let (red, green, blue) = (color.red(), color.green(), color.blue());
            println!("    text colour: red {red}, green {green}, blue {blue}");
        }
        Some(MoveStyleChoice::Fontsize(percent)) => {
            println!(
                "    font size: {percent}%, so {} pt for 10 pt",
                style.font_size(10.0)
            );
        }
        Some(MoveStyleChoice::Sign(sign)) => {
            println!("    sign: {} {} the move", sign.value, sign.position());
        }
        other => println!("    {other:?}"),
    }
}

fn known_to(applications: impl Iterator<Item = Application>) -> String {
    let names: Vec<_> = applications.map(Application::name).collect();
    match names.is_empty() {
        true => String::new(),
        false => format!(", known to {}", names.join(", ")),
    }
}

#[test]
fn the_tour_runs_to_its_end() {
    main().unwrap();
}
