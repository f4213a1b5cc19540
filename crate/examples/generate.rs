//! The build's helper. It writes the types and the reference page that follow from the Rust declarations.

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use separatrix::data::split::{FOLD_PARAMS, SPLIT_PARAMS};
use separatrix::engine::{Probe, Scene, schema};
use separatrix::evaluate::Report;
use separatrix::experiment::{ONLINE_PARAMS, THRESHOLD_PARAMS, studies};
use separatrix::params::{Accepts, Component, Param};
use separatrix::{data, models, steps, views};
use serde_json::Value;
use ts_rs::{Config, TS, TypeVisitor};

fn main() -> std::io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("typescript") => print!("{}", typescript()),
        Some("reference") => print!("{}", reference()),
        Some("xz") => compress()?,
        _ => eprintln!("Usage: generate typescript|reference|xz"),
    }
    Ok(())
}

/// Standard input to standard output. xz makes a module a fifth smaller than gzip does.
fn compress() -> std::io::Result<()> {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    let lzma = &mut options.lzma_options;
    (lzma.dict_size, lzma.pb, lzma.nice_len) = (2 << 20, 0, 273);
    let mut writer = XzWriter::new(std::io::stdout(), options)?;
    std::io::copy(&mut std::io::stdin(), &mut writer)?;
    writer.finish().map(drop)
}

/// Collects the declarations of a type and of all that it mentions.
#[derive(Default)]
struct Declarations(std::collections::BTreeSet<String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && self.0.insert(format!("export {}\n", T::decl(&Config::default()))) {
            T::visit_dependencies(self);
        }
    }
}

fn typescript() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<Report>();
    declarations.visit::<Scene>();
    declarations.visit::<Probe>();
    declarations.visit::<views::Content>();
    declarations.visit::<schema::Schema>();
    let inputs = [
        ("Source", union("name", data::SOURCES)),
        ("Step", union("type", steps::STEPS)),
        ("ModelSpec", union("type", models::MODELS)),
        ("Split", object("", SPLIT_PARAMS)),
        ("CrossValidation", object("", FOLD_PARAMS)),
        ("OnlineRows", object("", ONLINE_PARAMS)),
        ("Threshold", object("", THRESHOLD_PARAMS)),
        ("Display", object("", views::DISPLAY_PARAMS)),
    ];
    let studies: String =
        studies::STUDIES.iter().map(|(name, params)| format!("{name}?: {}; ", object("", params))).collect();
    inputs
        .iter()
        .chain(&[("Studies", format!("{{ {studies}}}"))])
        .map(|(name, shape)| format!("export type {name} = {shape};\n"))
        .chain(declarations.0)
        .chain([include_str!("report.ts.txt").into()])
        .collect()
}

fn union<M>(tag: &str, registry: &[&Component<M>]) -> String {
    registry
        .iter()
        .map(|entry| format!("\n  | {}", object(&format!("{tag}: \"{}\"; ", entry.name), entry.params)))
        .collect()
}

fn object(tag: &str, params: &[Param]) -> String {
    let field = |param: &Param| {
        let main = match param.accepts {
            Accepts::WordsOnly => None,
            Accepts::Flag => Some("boolean"),
            Accepts::Number { .. } => Some("number"),
            Accepts::Columns => Some("(string | number)[]"),
            Accepts::Model => Some("ModelSpec"),
            Accepts::Structured(shape) => Some(shape),
        };
        let words = param.words.iter().map(|word| format!("\"{word}\""));
        let options: Vec<_> = main
            .map(String::from)
            .into_iter()
            .chain(words)
            .chain(param.nullable.then(|| "null".into()))
            .collect();
        format!("{}?: {}; ", param.name, options.join(" | "))
    };
    format!("{{ {tag}{}}}", params.iter().map(field).collect::<String>())
}

fn reference() -> String {
    let mut page =
        "# Parameters\n\nGenerated from the declarations in the crate by `scripts/build`.\n".to_owned();
    page += &sections("Models (`model.type`)", models::MODELS);
    page += &sections("Steps (`steps[].type`)", steps::STEPS);
    page += &sections("Data sets (`data.name`)", data::SOURCES);
    page + "\n## Rows\n" + &section("split", SPLIT_PARAMS) + &section("cross_validation", FOLD_PARAMS)
}

fn sections<M>(title: &str, registry: &[&Component<M>]) -> String {
    format!(
        "\n## {title}\n{}",
        registry.iter().map(|entry| section(entry.name, entry.params)).collect::<String>()
    )
}

fn section(name: &'static str, params: &[Param]) -> String {
    let described = schema::component(name, params);
    let mut section = format!("\n### `{name}`\n\n{}\n", described.help);
    if !params.is_empty() {
        section += "\n| Parameter | Default | Takes | Meaning |\n|---|---|---|---|\n";
    }
    for (param, described) in params.iter().zip(described.params) {
        let cells = [
            format!("`{}`", param.name),
            format!("`{}`", Value::from(param.default)),
            param.expectation(),
            described.help,
        ];
        section += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    }
    section
}
