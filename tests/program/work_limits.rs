//! Small inputs that could ask for any amount of work.

use std::io::Write;

use crate::harness::{Home, assert_has};

/// A game of Superghost for four, on words that leave its solver nothing to rule out.
fn unsolvable_game() -> (Home, String) {
    let mut state = 1_u64;
    let mut letter = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        if state >> 63 == 0 { 'a' } else { 'b' }
    };
    let words: Vec<String> = (0..3000).map(|_| (0..64).map(|_| letter()).collect()).collect();
    let home = Home::new();
    home.write("ab.txt", words.join("\n"));
    let out = home.run("ghost A B C D --both-ends --words ab.txt").typing("resign").ok();
    (home, out)
}

#[test]
fn past_the_solvers_limit_there_is_no_advice_but_the_game_is_shown() {
    let (home, out) = unsolvable_game();
    assert_has(&out, &["A resigned"]);
    let shown = home.run("show").json();
    assert_eq!((&shown["moves"], shown["review"].is_null()), (&"#".into(), true));
    assert_has(shown["note"].as_str().unwrap(), &["no advice", "too much work"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_does_not_wait_for_a_review() {
    let (home, _) = unsolvable_game();
    let show = home.run("show").start();
    let process = format!("/proc/{}", show.child.id());
    // The solver's table soon outgrows all else. Only an open database would hold a signal up.
    crate::harness::wait_until("the review to be under way", || {
        let pages = std::fs::read_to_string(format!("{process}/statm")).unwrap();
        pages.split(' ').nth(1).unwrap().parse::<u64>().unwrap() > 8_000
    });
    let files = std::fs::read_dir(format!("{process}/fd")).unwrap();
    let open: Vec<_> = files.flat_map(|file| file.unwrap().path().read_link()).collect();
    assert!(!open.contains(&home.db()));
    assert_eq!(show.dies_by("TERM"), Some(15));
}

/// A workbook with one shared text, whose sheets all name one part.
fn workbook(sheets: usize, shared_text: &str, sheet_data: &str) -> Vec<u8> {
    const LINKS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let names: String =
        (0..sheets).map(|n| format!(r#"<sheet name="s{n}" sheetId="{n}" r:id="a"/>"#)).collect();
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="{LINKS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{LINKS}"><sheets>{names}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/one.xml")),
        (
            "xl/sharedStrings.xml",
            format!(r#"<sst><si><t xml:space="preserve">{shared_text}</t></si></sst>"#),
        ),
        (
            "xl/worksheets/one.xml",
            format!("<worksheet><sheetData>{sheet_data}</sheetData></worksheet>"),
        ),
    ];
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn what_a_workbook_makes_us_read_counts_toward_the_limit_kept_or_not() {
    let home = Home::new();
    let row = r#"<row><c t="s"><v>0</v></c></row>"#;
    home.write("fine.xlsx", workbook(3, "otter", row));
    assert_eq!(home.run("words list --words fine.xlsx").end().out, "otter\n");

    let megabyte = " ".repeat(1 << 20);
    home.write("cells.xlsx", workbook(1, &megabyte, &row.repeat(100)));
    home.write("sheets.xlsx", workbook(100, "", &format!("<!--{megabyte}-->")));
    for name in ["cells.xlsx", "sheets.xlsx"] {
        home.run("words list --words").arg(name).fails(1, &["limit of 64 MiB"]);
    }
}
