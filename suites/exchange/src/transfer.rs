//! Builds a SEPA credit transfer with two payments.

use crate::pain::*;
use rust_decimal::Decimal as D;
use xsdc_runtime::Decimal;

type R<T> = Result<T, Box<dyn std::error::Error>>;

pub fn document() -> R<Document> {
    let rows = [
        ("E2E-1", "Alice", "DE89370400440532013000", 1050),
        ("E2E-2", "Bob", "FR1420041010050500013M02606", 9999),
    ];
    let now: jiff::Timestamp = "2024-05-01T10:00:00Z".parse()?;
    let due = jiff::civil::date(2024, 5, 1).checked_add(jiff::Span::new().days(2))?;
    let party = |name: &str| R::Ok(PartyIdentification135::new().with_nm(name.parse()?));
    let id = |iban: &str| iban.parse().map(AccountIdentification4Choice::new_iban);
    let (mut transfers, mut total) = (vec![], Decimal::default());
    for (end_to_end, name, iban, cents) in rows {
        let value = D::new(cents, 2).try_into()?;
        let amount = ActiveOrHistoricCurrencyAndAmount::new("EUR".parse()?, value);
        total += &*amount.value;
        let key = PaymentIdentification6::new(end_to_end.parse()?);
        let sent = CreditTransferTransaction34::new(key, AmountType4Choice::new_instd_amt(amount))
            .with_cdtr(party(name)?)
            .with_cdtr_acct(CashAccount38::new(id(iban)?))
            .with_rmt_inf(RemittanceInformation16::new().with_ustrd(["Invoice".parse()?]));
        transfers.push(sent);
    }
    let count = transfers.len().to_string().parse()?;
    let header = GroupHeader85::new("MSG-1".parse()?, now.try_into()?, count, party("Me")?);
    let bank = FinancialInstitutionIdentification18::new().with_bicfi("BYLADEM1001".parse()?);
    let level = ServiceLevel8Choice::new_cd("SEPA".parse()?);
    let payment = PaymentInstruction30::new(
        "P-1".parse()?,
        PaymentMethod3Code::Trf,
        DateAndDateTime2Choice::new_dt(due.try_into()?),
        party("Me")?,
        CashAccount38::new(id("DE02120300000000202051")?),
        BranchAndFinancialInstitutionIdentification6::new(bank),
        transfers,
    )
    .with_pmt_tp_inf(PaymentTypeInformation26::new().with_svc_lvl([level]));
    let header = header.with_ctrl_sum(total.try_into()?);
    let message = CustomerCreditTransferInitiationV09::new(header, vec![payment]);
    Ok(Document::new(message))
}
