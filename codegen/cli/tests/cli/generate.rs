//! `generate`.

use std::fs;

use crate::{Project, SCHEMA};

#[test]
fn a_file_is_written_only_when_it_changes() {
    let project = Project::new();
    let line = "generate counts.xsd --out src/counts.rs";
    project.expect(&format!("{line} --check"), 1, "not up to date");
    assert!(!project.path("src").exists());
    project.expect(line, 0, "wrote src/counts.rs");
    assert!(project.read("src/counts.rs").contains("pub struct Counts"));
    assert_eq!(project.expect(line, 0, "").err, "");
    project.expect(&format!("{line} --check"), 0, "");
    project.write("counts.xsd", SCHEMA.replace("xs:byte", "xs:int"));
    project.expect(&format!("{line} --check"), 1, "not up to date");
    assert_eq!(fs::read_dir(project.path("src")).unwrap().count(), 1);
}

#[test]
fn an_enum_of_alternatives_takes_its_second_name_if_a_type_wants_the_first() {
    let project = Project::new();
    let schema = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>
        <xs:element name='fare'><xs:alternative test='@paid' type='xs:string'/></xs:element>
        <xs:element name='fareAlternative'><xs:complexType/></xs:element></xs:schema>";
    project.write("fare.xsd", schema);
    project.expect(
        "generate --xsd-version 1.1 fare.xsd --out fare.rs",
        0,
        "wrote",
    );
    let code = project.read("fare.rs");
    assert!(code.contains("pub enum FareAlternativeType {"), "{code}");
}

#[test]
fn a_failure_leaves_the_old_file() {
    let project = Project::new();
    project.write("old.rs", "old");
    project.write("bad.xsd", SCHEMA.replace("xs:byte", "Gone"));
    project.expect("generate bad.xsd --out old.rs", 3, "Gone");
    assert_eq!(project.read("old.rs"), "old");
    project.expect("generate counts.xsd --out old.rs/new.rs", 2, "cannot write");
    project.expect(
        "generate counts.xsd --out ./counts.xsd",
        2,
        "both read and written",
    );
    assert_eq!(project.read("counts.xsd"), SCHEMA);
}

#[test]
fn an_option_that_does_not_fit_is_wrong_usage() {
    let project = Project::new();
    for (options, words) in [
        ("--root conts", "did you mean `counts`"),
        ("--map-type Count=crate::Mine", "did you mean `Counts`"),
        ("--rename Gone=Other", "nothing generated is called `Gone`"),
        ("--check", "not standard output"),
    ] {
        project.expect(&format!("generate counts.xsd --out - {options}"), 2, words);
    }
}

#[test]
fn options_and_settings_give_the_same_bytes() {
    let project = Project::new();
    let settings = "schemas = '../counts.xsd'\nroots = ['Counts']\nderives = ['PartialOrd']\n\
        exhaustive = true\nserde = true\n[rename]\nCounts = 'Tally'";
    project.write("sub/xsdc.toml", settings);
    let options = "--root Counts --derive PartialOrd --exhaustive --serde --rename Counts=Tally";
    let by_options = project
        .expect(&format!("generate counts.xsd --out - {options}"), 0, "")
        .out;
    assert!(by_options.contains("pub struct Tally") && !by_options.contains("non_exhaustive"));
    assert_eq!(
        project
            .expect("generate --config sub/xsdc.toml --out -", 0, "")
            .out,
        by_options
    );
}

#[test]
fn one_command_refreshes_every_output() {
    let project = Project::new();
    let settings = "schemas = 'counts.xsd'\nout = 'main.rs'\nlock = 'names.lock'\nsnapshot = 'old/counts.snapshot'
        [variant.wide]\nout = 'wide.rs'\npatch = { target = 'Counts/n', set = { type = 'xs:long' } }";
    project.write("xsdc.toml", settings);
    project.expect("generate --config xsdc.toml", 0, "wrote wide.rs");
    assert!(project.read("main.rs").contains("<i8>") && project.read("wide.rs").contains("<i64>"));
    assert!(project.read("names.lock").contains("= Counts"));
    assert_eq!(
        project.run("print old/counts.snapshot").out,
        project.run("print counts.xsd").out
    );
    project.expect("generate --config xsdc.toml --check", 0, "");
    project.write("wide.rs", "");
    project.expect("generate --config xsdc.toml --check", 1, "wide.rs");
    project.write("names.lock", "\nnonsense");
    project.expect("generate --config xsdc.toml", 2, "names.lock:2:1");
}

#[test]
fn no_output_replaces_another_or_a_read_only_file() {
    let project = Project::new();
    project.write("kept.lock", "");
    let mut permissions = fs::metadata(project.path("kept.lock"))
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("kept.lock"), permissions).unwrap();
    for (lock, cause) in [
        ("./z.rs", "named for two outputs"),
        ("new/../z.rs", "named for two outputs"),
        ("kept.lock", "read-only"),
    ] {
        project.expect(
            &format!("generate counts.xsd -o z.rs --lock {lock}"),
            2,
            cause,
        );
        assert!(!project.path("z.rs").exists());
    }
}

#[test]
fn a_very_long_code_list_becomes_a_checked_newtype() {
    let project = Project::new();
    let values: String = (0..150_000)
        .map(|n| format!("<xs:enumeration value='C{n}'/>"))
        .collect();
    let list = format!(
        "<xs:simpleType name='Code'><xs:restriction base='xs:token'>{values}</xs:restriction></xs:simpleType>"
    );
    project.write(
        "counts.xsd",
        SCHEMA
            .replace("xs:byte", "Code")
            .replace("</xs:schema>", &(list + "</xs:schema>")),
    );
    project.expect("generate counts.xsd --out counts.rs", 0, "wrote");
    assert!(project.read("counts.rs").contains("pub struct Code("));
}

#[test]
fn settings_spell_folders_and_catalogs_as_options_do() {
    let project = Project::new();
    let catalog = "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'/>";
    project.write("catalog.xml", catalog);
    let address = format!("file://{}", project.path("catalog.xml").display());
    let settings = format!("schemas = '../counts.xsd'\nout = 'model/'\ncatalogs = ['{address}']");
    project.write("sub/xsdc.toml", settings);
    project.expect("generate --config sub/xsdc.toml", 0, "wrote");
    assert!(project.path("sub/model").is_dir());
}

#[test]
fn only_force_replaces_a_file_that_was_not_generated() {
    let project = Project::new();
    let settings =
        "schemas = 'counts.xsd'\nout = 'model/'\nlock = 'a.lock'\nsnapshot = 'a.snapshot'";
    project.write("xsdc.toml", settings);
    let outputs = [
        "model/mod.rs",
        "model/types.rs",
        "model/tables.rs",
        "a.lock",
        "a.snapshot",
    ];
    for own in outputs {
        project.write(own, "# by hand\n");
        let refusal = project.expect("generate --config xsdc.toml", 2, "--force");
        assert!(refusal.err.contains(own), "{}", refusal.err);
        assert_eq!(project.read(own), "# by hand\n");
        assert_eq!(
            outputs
                .iter()
                .filter(|name| project.path(name).exists())
                .count(),
            1
        );
        project.expect("generate --config xsdc.toml --force", 0, "wrote");
        project.expect("generate --config xsdc.toml --check", 0, "");
        project.expect("generate counts.xsd --out a.lock", 2, "--force");
        outputs
            .iter()
            .for_each(|name| fs::remove_file(project.path(name)).unwrap());
    }
}

#[test]
fn nothing_is_written_if_one_output_cannot_be() {
    let project = Project::new();
    project.write("file", "");
    project.write("folder.snapshot/file", "");
    for snapshot in ["file/a.snapshot", "folder.snapshot"] {
        let settings = format!("schemas = 'counts.xsd'\nout = 'a.rs'\nsnapshot = '{snapshot}'");
        project.write("xsdc.toml", settings);
        project.expect("generate --config xsdc.toml", 2, "cannot write");
        assert_eq!(fs::read_dir(project.path(".")).unwrap().count(), 4);
    }
}

#[test]
fn the_file_of_a_module_that_is_gone_is_removed() {
    let project = Project::new();
    for name in ["one", "two", "three"] {
        let attributes = format!(" targetNamespace='urn:{name}' xmlns='urn:{name}'>");
        project.write(&format!("{name}.xsd"), SCHEMA.replacen('>', &attributes, 1));
    }
    project.expect(
        "generate one.xsd two.xsd three.xsd --out m/",
        0,
        "m/modules/three.rs",
    );
    project.write("m/modules/mine.rs", "// by hand");
    project.expect("generate counts.xsd --out m/modules/other.rs", 0, "");
    let line = "generate one.xsd two.xsd --out m/";
    let gone = project.read("m/modules/three.rs");
    project.expect(line, 0, "removed m/modules/three.rs");
    project.expect(&format!("{line} --check"), 0, "");
    assert!(
        project.path("m/modules/mine.rs").exists() && project.path("m/modules/other.rs").exists()
    );
    project.write("m/modules/three.rs", gone);
    project.expect(
        &format!("{line} --check"),
        1,
        "three.rs is no longer generated",
    );
}
