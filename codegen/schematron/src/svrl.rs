//! Writes findings in SVRL, the report format of ISO Schematron.

use xsdc_base::Error;
use xsdc_base::names::XML_NAMESPACE;
use xsdc_base::tree::{DOCUMENT, Tree};
use xsdc_xpath::rules::{Finding, FindingKind, INSTRUCTIONS_NAMESPACE, Remark, Rules, Run};

const SVRL: &str = "http://purl.oclc.org/dsdl/svrl";

struct Writer(Tree);

/// One document for the runs of `sets` on one document.
///
/// # Errors
///
/// A finding has a character that XML 1.0 cannot hold.
pub fn svrl(sets: &[Rules], runs: &[Run]) -> Result<String, Error> {
    let (mut writer, mut prefixes) = (Writer(Tree::new()), Vec::new());
    let head = sets.first().map(Rules::set);
    let head = head.map(|set| {
        [
            ("title", &*set.title),
            ("phase", &set.phase),
            ("schemaVersion", &set.version),
        ]
    });
    writer.open("schematron-output", head.as_ref().map_or(&[], |own| own));
    for binding in sets.iter().flat_map(|rules| &rules.set().namespaces) {
        if binding.1 != INSTRUCTIONS_NAMESPACE && !prefixes.contains(&binding) {
            writer.empty(
                "ns-prefix-in-attribute-values",
                &[("prefix", &binding.0), ("uri", &binding.1)],
            );
            prefixes.push(binding);
        }
    }
    sets.iter()
        .zip(runs)
        .for_each(|(rules, run)| writer.patterns(rules, run));
    writer.0.close_element();
    let text = writer.0.to_xml(DOCUMENT, Some(2), &[])?;
    Ok(format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{text}"
    ))
}

impl Writer {
    /// Attributes without a value are left out.
    fn open(&mut self, local: &str, attributes: &[(&str, &str)]) {
        let name = self.0.intern(SVRL, "svrl", local);
        self.0.open_element(name);
        for &(local, value) in attributes.iter().filter(|own| !own.1.is_empty()) {
            let (namespace, prefix) = if local == "lang" {
                (XML_NAMESPACE, "xml")
            } else {
                ("", "")
            };
            let name = self.0.intern(namespace, prefix, local);
            self.0.push_attribute(name, value);
        }
    }

    fn empty(&mut self, local: &str, attributes: &[(&str, &str)]) {
        self.open(local, attributes);
        self.0.close_element();
    }

    /// Adds the `text` of the open element, and ends that.
    fn close_with_text(&mut self, text: &str, language: Option<&str>) {
        self.open("text", &[("lang", language.unwrap_or(""))]);
        self.0.push_text(text);
        self.0.close_element();
        self.0.close_element();
    }

    /// A run has the order of the document, and SVRL that of the patterns.
    fn patterns(&mut self, rules: &Rules, run: &Run) {
        let patterns = &rules.set().patterns;
        let (mut fired, mut rest) = (vec![Vec::new(); patterns.len()], &run.report.findings[..]);
        for firing in &run.firings {
            let findings = rest
                .split_off(..firing.findings as usize)
                .unwrap_or_default();
            fired[firing.pattern as usize].push((firing.rule as usize, findings));
        }
        for (pattern, fired) in patterns.iter().zip(fired) {
            self.empty(
                "active-pattern",
                &[("id", &pattern.id), ("name", &pattern.title)],
            );
            for (rule, findings) in fired {
                let rule = &pattern.rules[rule];
                self.empty(
                    "fired-rule",
                    &[
                        ("context", &rule.context.text),
                        ("id", &rule.id),
                        ("role", &rule.role),
                        ("flag", &rule.flag),
                    ],
                );
                findings.iter().for_each(|finding| self.finding(finding));
            }
        }
    }

    fn finding(&mut self, finding: &Finding) {
        let local = match finding.kind {
            FindingKind::Assert => "failed-assert",
            FindingKind::Report => "successful-report",
        };
        let [id, flag, role] =
            [&finding.id, &finding.flag, &finding.role].map(|own| own.as_deref().unwrap_or(""));
        self.open(
            local,
            &[
                ("location", &finding.location),
                ("test", &finding.test),
                ("id", id),
                ("flag", flag),
                ("role", role),
            ],
        );
        for Remark {
            id, language, text, ..
        } in &finding.diagnostics
        {
            self.open("diagnostic-reference", &[("diagnostic", id)]);
            self.close_with_text(text, language.as_deref());
        }
        for Remark { id, role, text, .. } in &finding.properties {
            self.open(
                "property-reference",
                &[("property", id), ("role", role.as_deref().unwrap_or(""))],
            );
            self.close_with_text(text, None);
        }
        self.close_with_text(&finding.text, None);
    }
}
