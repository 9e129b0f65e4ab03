use std::io::{Cursor, Write};

use super::sheets;
use crate::words::file::grid::{Row, Style};

const STRICT: &str = "http://purl.oclc.org/ooxml/officeDocument/relationships";

/// A row as `a|b`, a heading as `# a`, an item of a list as `- a`, a line as `> a`, a blank as nothing.
fn written(row: Row<'_>) -> String {
    let mark = match row.style {
        _ if row.width() == 0 => "",
        Style::Cells => "",
        Style::Heading => "# ",
        Style::ListItem => "- ",
        Style::Line | Style::Indented => "> ",
    };
    format!("{mark}{}", row.cells().collect::<Vec<_>>().join("|"))
}

fn rows(file: &[u8]) -> Vec<String> {
    sheets(file).unwrap()[0].grid.rows().map(written).collect()
}

fn refusal(file: &[u8]) -> String {
    sheets(file).err().unwrap().to_string()
}

fn saved(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/word-files/libreoffice");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each link's id is its kind.
fn links(links: &[(&str, &str)]) -> String {
    let link = |(kind, target): &(&str, &str)| {
        format!(r#"<Relationship Id="{kind}" Type="{STRICT}/{kind}" Target="{target}"/>"#)
    };
    format!("\u{feff}<Relationships>{}</Relationships>", links.iter().map(link).collect::<String>())
}

/// A strict document, with no prefix and with unusual names for its parts.
fn document(styles: &str, body: &str) -> Vec<u8> {
    let namespace = "http://purl.oclc.org/ooxml/wordprocessingml/main";
    let root = format!(r#"xmlns="{namespace}" xmlns:x="{namespace}""#);
    archive(&[
        ("_rels/.rels", &links(&[("officeDocument", "/word/document2.xml")])),
        ("word/_rels/document2.xml.rels", &links(&[("styles", "../Looks.xml")])),
        ("word/document2.xml", &format!("<document {root}><body>{body}</body></document>")),
        ("looks.xml", &format!("<styles {root}>{styles}</styles>")),
    ])
}

fn paragraph(properties: &str, text: &str) -> String {
    format!("<p><pPr>{properties}</pPr><r><t>{text}</t></r></p>")
}

fn styled(id: &str, text: &str) -> String {
    paragraph(&format!(r#"<pStyle x:val="{id}"/>"#), text)
}

fn cell(properties: &str, text: &str) -> String {
    format!("<tc><tcPr>{properties}</tcPr>{}</tc>", paragraph("", text))
}

fn xlsx(properties: &str, sheet: &str) -> Vec<u8> {
    let parts = [("worksheet", "a.xml"), ("sharedStrings", "b.xml"), ("styles", "c.xml")];
    let sheets = r#"<sheets><sheet name="A" r:id="worksheet"/></sheets>"#;
    let styles = r#"<cellXfs><xf/><xf numFmtId="9"/><xf numFmtId="14"/></cellXfs>"#;
    archive(&[
        ("_rels/.rels", &links(&[("officeDocument", "book.xml")])),
        ("_rels/book.xml.rels", &links(&parts)),
        ("book.xml", &format!("<workbook>{properties}{sheets}</workbook>")),
        ("a.xml", &format!("<worksheet>{sheet}</worksheet>")),
        ("b.xml", "<sst><si><r><t>漢</t></r><r><t>字</t></r><rPh><t>カンジ</t></rPh></si></sst>"),
        ("c.xml", &format!("<styleSheet><cellStyleXfs><xf/></cellStyleXfs>{styles}</styleSheet>")),
    ])
}

fn ods(table: &str) -> Vec<u8> {
    archive(&[("content.xml", &format!("<spreadsheet><table>{table}</table></spreadsheet>"))])
}

#[test]
fn both_kinds_of_workbook_give_what_libreoffice_shows() {
    for name in ["workbook.xlsx", "workbook.ods"] {
        let sheets = sheets(&saved(name)).unwrap();
        let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        assert_eq!(names, ["Week 1", "Values"], "{name}");
        assert_eq!(
            rows(&saved(name)),
            ["otter||swims well", "heron||wades in", "half||50%"],
            "{name}"
        );
        assert_eq!(
            sheets[1].grid.rows().map(written).collect::<Vec<_>>(),
            ["3/4|£5.00|3:30|2026-03-01|true", "", "|one\ntwo|0.3|ab|ice  lolly"],
            "{name}"
        );
    }
}

#[test]
fn documents_give_what_libreoffice_shows() {
    assert_eq!(
        rows(&saved("worksheet.docx")),
        ["# Flusstiere", "- otter", "- heron", "- badger", "- stoat", "- vole"]
    );
    assert_eq!(
        rows(&saved("name-box.docx")),
        ["", "Name", "Class", "", "- otter", "- heron", "- badger"]
    );
    assert_eq!(
        rows(&saved("merged-cells.docx")).join(" / "),
        "> otter\tswims / > heron\twades /  / > Learn these /  / Animals||Notes / \
         river|vole|small\nbrown / |newt|wet /  / > Well / > done / "
    );
    let mut nested = rows(&saved("nested-tables.docx"));
    nested.dedup();
    assert_eq!(
        nested,
        [
            "",
            "otter|swims well",
            "heron|wades in",
            "",
            "badger|digs a sett",
            "stoat|hunts mice",
            ""
        ]
    );
}

#[test]
fn styles_tell_headings_and_lists_in_any_language() {
    let styles = r#"
        <style x:styleId="berschrift1"><name x:val="heading 1"/></style>
        <style x:styleId="Titre"><name x:val="Title"/></style>
        <style x:styleId="Mine"><basedOn x:val="Titre"/></style>
        <style x:styleId="Body"><basedOn x:val="Titre"/><pPr><outlineLvl x:val="9"/></pPr></style>
        <style x:styleId="Liste"><pPr><numPr><numId x:val="4"/></numPr></pPr></style>
        <style x:styleId="Circle"><basedOn x:val="Circle"/></style>"#;
    let body = [
        styled("berschrift1", "a"),
        styled("Mine", "b"),
        styled("Body", "c"),
        styled("Liste", "d"),
        styled("Circle", "e"),
        paragraph(r#"<pStyle x:val="Liste"/><numPr><numId x:val="0"/></numPr>"#, "f"),
        paragraph(r#"<pPrChange><pPr><pStyle x:val="Titre"/></pPr></pPrChange>"#, "g"),
    ];
    assert_eq!(
        rows(&document(styles, &body.concat())),
        ["# a", "# b", "> c", "- d", "> e", "> f", "> g"]
    );
}

#[test]
fn hiding_follows_the_order_of_styles() {
    let styles = r#"<style x:styleId="P"><rPr><vanish/></rPr></style>
        <style x:styleId="C"><rPr><vanish x:val="true"/></rPr></style>"#;
    let body = r#"<p><pPr><pStyle x:val="P"/></pPr><r><t>no</t></r>
        <r><rPr><vanish x:val="0"/></rPr><t>ot</t></r><r><rPr><rStyle x:val="C"/></rPr><t>t</t></r></p>
        <p><r><t>er</t></r><r><rPr><rStyle x:val="C"/></rPr><br/><t>no</t></r></p>"#;
    assert_eq!(rows(&document(styles, body)), ["> otter"]);
}

#[test]
fn tracked_changes_are_accepted_and_a_field_gives_its_result() {
    let mark = |kind| format!(r#"<r><fldChar x:fldCharType="{kind}"/></r>"#);
    let [begin, separate, end] = ["begin", "separate", "end"].map(mark);
    let body = format!(
        r#"<p><pPr><rPr><del/></rPr></pPr><r><t>her</t></r><del><r><tab/><delText>no</delText></r></del></p>
        <p><moveFrom><r><t>no</t></r></moveFrom><ins><r><t>on</t></r></ins></p>
        <p>{begin}<r><instrText>IF</instrText></r>{begin}{separate}<r><t>no</t></r>{end}{separate}<r><t>vole</t></r>{end}</p>
        <sdt><sdtContent><p><r><ruby><rt><r><t>ねこ</t></r></rt><rubyBase><r><t>猫</t></r></rubyBase></ruby>
        <sym x:font="Wingdings" x:char="F0E0"/></r><hyperlink><r><t>cat</t></r></hyperlink></p></sdtContent></sdt>"#
    );
    assert_eq!(rows(&document("", &body)), ["> heron", "> vole", "> 猫→cat"]);
    assert!(refusal(&document("", &format!("<p>{begin}</p>"))).contains("a field never ends"));
    assert!(refusal(&document("", "<altChunk/>")).contains("save it again"));
}

#[test]
fn a_documents_cells_keep_their_columns() {
    let text_box =
        format!("b</t><pict><txbxContent>{}</txbxContent></pict><t>", paragraph("", "box"));
    let body = format!(
        r#"<tbl><tr><trPr><gridBefore x:val="1"/></trPr>{}<sdt><sdtContent>{}</sdtContent></sdt></tr>
        <tr><trPr><del/></trPr>{}</tr><tr>{}{}{}</tr></tbl>"#,
        cell(r#"<vMerge x:val="restart"/>"#, "a"),
        cell("", &text_box),
        cell("", "deleted"),
        cell("", "c"),
        cell("<vMerge/>", "covered"),
        cell("", "d"),
    );
    assert_eq!(rows(&document("", &body)), ["", "|a|b", "c||d", "", "> box"]);
}

#[test]
fn excels_cells_are_read_in_each_form() {
    let sheet = r#"<sheetData><row><c t="s"><v>0</v></c><c s="1"><v>0.5</v></c><c s="2"><v>1</v></c></row>
        <row hidden="1"><c><v>1</v></c></row>
        <row><c r="C3" t="inlineStr"><is><t>a_x000D_&#10;b_x005F_x0041_</t></is></c><c t="d"><v>2026-03-01T00:00:00</v></c></row>
        <row r="1000000"><c><v>7</v></c><c r="C1000000"><v>8</v></c></row></sheetData>"#;
    assert_eq!(
        rows(&xlsx(r#"<workbookPr date1904="1"/>"#, sheet)),
        ["漢字|50%|1904-01-02", "||a\nb_x0041_|2026-03-01", "", "7||8"]
    );
    let lost_text = r#"<sheetData><row><c t="s"><v>1</v></c></row></sheetData>"#;
    assert!(refusal(&xlsx("", lost_text)).contains("damaged"));
}

#[test]
fn opendocuments_cells_are_read_in_each_form() {
    let table = r#"<shapes><frame><p>no</p></frame></shapes>
        <table-row-group display="false"><table-row><table-cell><p>no</p></table-cell></table-row></table-row-group>
        <table-header-rows><table-row number-rows-repeated="2">
        <table-cell number-columns-repeated="2"><p>ice
            <span>lolly</span><rect><p>no</p></rect></p></table-cell>
        <covered-table-cell><p>no</p></covered-table-cell><table-cell value="7"/>
        </table-row></table-header-rows>"#;
    assert_eq!(rows(&ods(table)), ["ice lolly|ice lolly||7"; 2]);
}

#[test]
fn a_row_is_read_to_its_last_cell() {
    let hidden = r#"<cols><col min="300" max="300" hidden="1"/></cols>"#;
    let cells = ["KN", "KO", "XFD"].map(|at| format!(r#"<c r="{at}1" t="str"><v>{at}</v></c>"#));
    let repeated = |copies: usize| {
        ods(&format!(
            r#"<table-row><table-cell number-columns-repeated="{copies}"><p>a</p></table-cell></table-row>"#
        ))
    };
    let workbook =
        xlsx("", &format!("{hidden}<sheetData><row>{}</row></sheetData>", cells.concat()));
    let texts = |file: &[u8]| rows(file)[0].replace('|', "");
    assert_eq!(texts(&workbook), "KOXFD");
    assert_eq!(texts(&repeated(300)), "a".repeat(300));
    assert!(refusal(&repeated(usize::MAX)).contains("16384 columns"));
}

#[test]
fn little_markup_cannot_stand_for_much_memory() {
    let far_cell = r#"<row><c r="IV1"><v>1</v></c></row>"#.repeat(40_000);
    let far_column = r#"<tr><trPr><gridBefore x:val="255"/></trPr><tc/></tr>"#.repeat(40_000);
    let endless = usize::MAX;
    for file in [
        xlsx("", &format!("<sheetData>{far_cell}</sheetData>")),
        document("", &format!("<tbl>{far_column}</tbl>")),
        document("", &"<p/>".repeat(1_100_000)),
        ods(&format!(
            r#"<table-row number-rows-repeated="{endless}"><table-cell><p>a</p></table-cell></table-row>"#
        )),
    ] {
        assert!(refusal(&file).contains("limit of 64 MiB"));
    }
}
