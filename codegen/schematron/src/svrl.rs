//! Writes findings in SVRL, the report format of ISO Schematron.

use std::ops::Range;

use xsdc_base::Error;
use xsdc_base::xml::XmlWriter;
use xsdc_xpath::rules::{Finding, FindingKind, INSTRUCTIONS_NAMESPACE, Rules, Run};

const SVRL: &str = "http://purl.oclc.org/dsdl/svrl";

type Written = Result<(), Error>;

struct Writer(XmlWriter);

/// One document for the runs of `sets` on one document.
///
/// # Errors
///
/// A finding has a character that XML 1.0 cannot hold.
pub fn svrl(sets: &[Rules], runs: &[Run]) -> Result<String, Error> {
    let (mut writer, mut prefixes) = (Writer(XmlWriter::new(Some("  ".to_owned()))), Vec::new());
    writer.0.out += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    let [title, phase, version] = (sets.first().map(Rules::set))
        .map_or([""; 3], |set| [&set.title, &set.phase, &set.version]);
    let head = [
        ("xmlns:svrl", SVRL),
        ("title", title),
        ("phase", phase),
        ("schemaVersion", version),
    ];
    writer.open("schematron-output", &head)?;
    for binding in sets.iter().flat_map(|rules| &rules.set().namespaces) {
        if binding.1 != INSTRUCTIONS_NAMESPACE && !prefixes.contains(&binding) {
            writer.leaf(
                "ns-prefix-in-attribute-values",
                &[("prefix", &binding.0), ("uri", &binding.1)],
                "",
            )?;
            prefixes.push(binding);
        }
    }
    for (rules, run) in sets.iter().zip(runs) {
        writer.patterns(rules, run)?;
    }
    writer.0.end_tag();
    Ok(writer.0.out + "\n")
}

impl Writer {
    /// Attributes without a value are left out.
    fn start_tag(&mut self, local: &str, attributes: &[(&str, &str)]) -> Written {
        self.0.start_tag("svrl:", local);
        let mut given = attributes.iter().filter(|own| !own.1.is_empty());
        given.try_for_each(|(name, value)| self.0.attribute("", name, value))
    }

    fn open(&mut self, local: &str, attributes: &[(&str, &str)]) -> Written {
        self.start_tag(local, attributes)
            .map(|()| self.0.begin_content(true))
    }

    fn leaf(&mut self, local: &str, attributes: &[(&str, &str)], text: &str) -> Written {
        self.start_tag(local, attributes)?;
        self.0.whole_element(text)
    }

    /// Adds the `text` of the open element, and ends that.
    fn close_with_text(&mut self, text: &str, language: Option<&str>) -> Written {
        self.leaf("text", &[("xml:lang", language.unwrap_or(""))], text)
            .map(|()| self.0.end_tag())
    }

    /// A run has the order of the document, and SVRL that of the patterns.
    fn patterns(&mut self, rules: &Rules, run: &Run) -> Written {
        let patterns = &rules.set().patterns;
        let (mut fired, mut rest) = (vec![Vec::new(); patterns.len()], &run.report.findings[..]);
        for firing in &run.firings {
            let findings = rest
                .split_off(..firing.findings as usize)
                .unwrap_or_default();
            fired[firing.pattern as usize].push((firing.rule as usize, findings));
        }
        for (pattern, fired) in patterns.iter().zip(fired) {
            self.leaf(
                "active-pattern",
                &[("id", &pattern.id), ("name", &pattern.title)],
                "",
            )?;
            // Most of the text is the same few lines, so each is copied from where it first stands.
            let mut lines: Vec<Option<Range<usize>>> = vec![None; pattern.rules.len()];
            for (number, findings) in fired {
                if let Some(line) = &lines[number] {
                    self.0.out.extend_from_within(line.clone());
                } else {
                    let (rule, start) = (&pattern.rules[number], self.0.out.len());
                    let attributes = [
                        ("context", &*rule.context.text),
                        ("id", &rule.id),
                        ("role", &rule.role),
                        ("flag", &rule.flag),
                    ];
                    self.leaf("fired-rule", &attributes, "")?;
                    lines[number] = Some(start..self.0.out.len());
                }
                findings.iter().try_for_each(|own| self.finding(own))?;
            }
        }
        Ok(())
    }

    fn finding(&mut self, finding: &Finding) -> Written {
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
        )?;
        for remark in &finding.diagnostics {
            self.open("diagnostic-reference", &[("diagnostic", &remark.id)])?;
            self.close_with_text(&remark.text, remark.language.as_deref())?;
        }
        for remark in &finding.properties {
            let role = remark.role.as_deref().unwrap_or("");
            self.open(
                "property-reference",
                &[("property", &remark.id), ("role", role)],
            )?;
            self.close_with_text(&remark.text, None)?;
        }
        self.close_with_text(&finding.text, None)
    }
}
