//! Generates the example's order, the peer's service, the real ones, and a table
//! of the operations that have messages.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;
use xsdc_codegen::Config;
use xsdc_codegen::plan::Plan;

fn main() -> Result<(), Box<dyn Error>> {
    let order = Config::new().schema("../../codegen/showcase/schemas/order.xsd");
    order.out("order.rs").compile()?;

    let data = Path::new(env!("SHARED")).join("soap");
    for name in ["stock", "stock12"] {
        let config = Config::new().schema(data.join(format!("peer/{name}.wsdl")));
        config
            .operations(true)
            .out(format!("{name}.rs"))
            .compile()?;
    }
    let (mut modules, mut table) = (String::new(), String::new());
    let folders: BTreeSet<_> = fs::read_dir(&data)?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    for (number, folder) in folders.iter().enumerate() {
        let calls = records(folder);
        if calls
            .iter()
            .all(|call| call["style"] == "rpc/encoded" || call["style"].is_null())
        {
            continue;
        }
        let text = |call: &Value, key: &str| call[key].as_str().unwrap_or_default().to_owned();
        let called: BTreeSet<_> = calls
            .iter()
            .map(|call| format!("{}/{}", text(call, "binding"), text(call, "operation")))
            .collect();
        let wsdls: BTreeSet<_> = calls
            .iter()
            .map(|call| folder.join(text(call, "wsdl")))
            .collect();
        let mut config = wsdls
            .iter()
            .fold(Config::new().repair(true), Config::schema);
        config = Some(folder.join("catalog.xml"))
            .filter(|path| path.exists())
            .into_iter()
            .fold(config, Config::catalog);
        config = match cfg!(feature = "whole") {
            true => config.operations(true),
            false => called.iter().fold(config, Config::operation),
        };
        let module = format!("service{number}");
        config.clone().out(format!("{module}.rs")).compile()?;
        modules += &format!("pub mod {module} {{ include!(\"{module}.rs\"); }}\n");
        let plan = config.plan(&mut config.compiler().compile()?, None)?;
        table += &entries(
            &plan,
            &module,
            &folder.file_name().unwrap_or_default().to_string_lossy(),
            &called,
        );
    }
    let text = format!(
        "{modules}pub fn service(name: &str) -> Option<Trip> {{ Some(match name {{ {table} _ => return None }}) }}"
    );
    Ok(fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("services.rs"),
        text,
    )?)
}

fn records(folder: &Path) -> Vec<Value> {
    let texts = ["calls.jsonl", "faults.jsonl"]
        .map(|name| fs::read_to_string(folder.join(name)).unwrap_or_default());
    let lines = texts.iter().flat_map(|text| text.lines());
    lines
        .map(|line| serde_json::from_str(line).expect("each line is JSON"))
        .collect()
}

/// An arm of a `match` for each operation that is `called`.
fn entries(plan: &Plan, module: &str, folder: &str, called: &BTreeSet<String>) -> String {
    let mut arms = String::new();
    for binding in &plan.bindings {
        let path = format!("{module}::operations::{}", binding.naming.name);
        for operation in &binding.operations {
            let name = format!(
                "{}/{}",
                binding.naming.written.as_deref().unwrap_or_default(),
                operation.name
            );
            let messages = std::iter::once(&operation.request).chain(&operation.response);
            let declared = messages
                .flat_map(|message| &message.headers)
                .chain(&operation.faults)
                .map(|&place| {
                    let element = &plan.elements[place];
                    let steps = [
                        module,
                        &plan.modules[element.module].name,
                        "elements",
                        &element.naming.name,
                    ];
                    format!("&{},", steps.join("::").replace("::::", "::"))
                });
            if called.contains(&name) {
                let (constant, declared) = (&operation.naming.name, String::from_iter(declared));
                arms += &format!(
                    "\"{folder}/{name}\" => |record| trip({path}::BINDING, {path}::{constant}, &[{declared}], record),\n"
                );
            }
        }
    }
    arms
}
