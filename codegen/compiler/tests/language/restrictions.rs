//! Restricting the particles and attributes of a complex type.

use crate::{VALID, expect_rules};

/// Writes out a short notation: `S(`, `C(` and `A(` open groups, `)` closes one, a letter is an
/// element, and `?`, `*` or `2` after a letter or an opening sets how often it occurs.
fn spell(notation: &str) -> String {
    let (mut text, mut open) = (String::new(), Vec::new());
    for word in notation.split(' ') {
        let occurs = match word.chars().last() {
            Some('?') => "minOccurs='0'",
            Some('*') => "minOccurs='0' maxOccurs='unbounded'",
            Some('2') => "maxOccurs='2'",
            _ => "",
        };
        let group = [("S(", "sequence"), ("C(", "choice"), ("A(", "all")];
        text += &match group.iter().find(|(mark, _)| word.starts_with(mark)) {
            Some((_, tag)) => {
                open.push(*tag);
                format!("<{tag} {occurs}>")
            }
            None if word == ")" => format!("</{}>", open.pop().unwrap()),
            None if word.starts_with("any") => format!("<any {occurs}/>"),
            None if word.starts_with('@') => format!("<element ref='t:{}' {occurs}/>", &word[1..2]),
            None => format!("<element name='{}' {occurs}/>", &word[..1]),
        };
    }
    text
}

fn restriction(base: &str, own: &str) -> String {
    format!(
        "<element name='h'/><element name='k' substitutionGroup='t:h'/>\
         <element name='m' substitutionGroup='t:h'/><element name='n' substitutionGroup='t:m'/>\
         <complexType name='base'>{base}</complexType>\
         <complexType name='own'><complexContent><restriction base='t:base'>{own}</restriction></complexContent></complexType>"
    )
}

#[test]
#[rustfmt::skip]
fn particles_map_onto_those_of_the_base() {
    let cases = [
        (VALID, "S( a b? c )", "S( a c )"),
        ("rcase-Recurse.2", "S( a b c )", "S( a c )"),
        ("rcase-Recurse.2", "S( a? b? )", "S( b a )"),
        ("rcase-Recurse.2.2", "S( a b c )", "S( a b )"),
        ("range-ok", "S( a b )", "S( a b2 )"),
        ("range-ok", "S( a b )", "S(? a b )"),
        (VALID, "S( a S( b C( c ) ) )", "S( S( a b ) S( ) c )"),
        (VALID, "C( a b c )", "C( a c )"),
        ("rcase-RecurseLax.2", "C( a b c )", "C( c a )"),
        (VALID, "C( a b )", "S( b )"),
        (VALID, "C(2 a b )", "S( b a )"),
        ("range-ok", "C(2 a b )", "S( b a b )"),
        ("rcase-MapAndSum.1", "C(* a b )", "S( a c )"),
        (VALID, "A( a b? c )", "S( c a )"),
        ("rcase-RecurseUnordered.2.1", "A( a b? )", "S( a a )"),
        ("rcase-Recurse.2.2", "A( a b c )", "S( c a )"),
        ("cos-particle-restrict.2", "S( a? b? )", "C( a b )"),
        ("cos-particle-restrict.2", "S( a )", "S( any )"),
        (VALID, "S( any2 )", "S( a C( b c ) )"),
        ("range-ok", "S( any2 )", "S( a C( b2 c ) )"),
        (VALID, "C( a @h )", "C( a @n @k )"),
        (VALID, "C( a @h2 )", "C( a @h )"),
        ("rcase-RecurseLax.2", "C( a @h )", "C( @h a )"),
        (VALID, "S( @h a )", "S( @n a )"),
        (VALID, "S( @h* )", "S( @m* )"),
        ("rcase-RecurseLax.2", "S( @m )", "S( @h )"),
        (VALID, "S( a? )", "S( )"),
        ("derivation-ok-restriction.5.3.2", "S( a )", "S( )"),
        ("derivation-ok-restriction.5.4.2", "S( )", "S( a )"),
    ];
    expect_rules(&cases.map(|(rule, base, own)| (rule, restriction(&spell(base), &spell(own)))));
}

#[test]
#[rustfmt::skip]
fn elements_and_wildcards_only_narrow() {
    let cases = [
        (VALID, "element name='a' type='decimal' fixed='1.0' nillable='1'", "element name='a' type='int' fixed='1' block='#all'"),
        ("rcase-NameAndTypeOK.1", "element name='a'", "element name='a' form='qualified'"),
        ("rcase-NameAndTypeOK.3.2.1", "element name='a'", "element name='a' nillable='1'"),
        ("rcase-NameAndTypeOK.3.2.2", "element name='a' fixed='x'", "element name='a' default='x'"),
        ("rcase-NameAndTypeOK.3.2.4", "element name='a' block='extension'", "element name='a'"),
        ("rcase-NameAndTypeOK.3.2.5", "element name='a' type='int'", "element name='a' type='long'"),
        ("rcase-NSCompat.1", "any namespace='##other'", "element name='a'"),
        (VALID, "any namespace='##other' processContents='lax'", "any namespace='urn:u'"),
        ("rcase-NSSubset.2", "any namespace='##other'", "any namespace='urn:u ##local'"),
        ("rcase-NSSubset.3", "any", "any processContents='lax'"),
    ];
    let alone = |particle: &str| format!("<sequence><{particle}/></sequence>");
    expect_rules(&cases.map(|(rule, base, own)| (rule, restriction(&alone(base), &alone(own)))));
}

#[test]
#[rustfmt::skip]
fn attributes_only_narrow() {
    let cases = [
        (VALID, "<attribute name='a'/>", "<attribute name='a' type='int' use='required'/>"),
        (VALID, "<attribute name='a'/>", "<attribute name='a' use='prohibited'/>"),
        (VALID, "<anyAttribute/>", "<attribute name='a'/>"),
        ("derivation-ok-restriction.2.1.1", "<attribute name='a' use='required'/>", "<attribute name='a'/>"),
        ("derivation-ok-restriction.2.1.2", "<attribute name='a' type='int'/>", "<attribute name='a'/>"),
        ("derivation-ok-restriction.2.1.3", "<attribute name='a' fixed='1'/>", "<attribute name='a' fixed='2'/>"),
        ("derivation-ok-restriction.2.2", "<anyAttribute namespace='##other'/>", "<attribute name='a'/>"),
        ("derivation-ok-restriction.3", "<attribute name='a' use='required'/>", "<attribute name='a' use='prohibited'/>"),
        ("derivation-ok-restriction.4.1", "", "<anyAttribute/>"),
        ("derivation-ok-restriction.4.2", "<anyAttribute namespace='##other'/>", "<anyAttribute/>"),
        ("derivation-ok-restriction.4.3", "<anyAttribute/>", "<anyAttribute processContents='skip'/>"),
    ];
    expect_rules(&cases.map(|(rule, base, own)| (rule, restriction(base, own))));
}
