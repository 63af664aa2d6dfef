//! The questions of the Instructions view, and of scripts.

use tdlab_backend::diagnostic::abridge;
use tdlab_backend::records::Def;
use tdlab_backend::{Answer, Asked, Requests};

use super::{Choice, Decoded, Diagram, Encoded, Encodings, MapQuery, OpcodeMap, TableSummary};

pub(super) fn list<'a>(list: &mut impl Requests<Asked<'a, Encodings>>) {
    list.add("decode", ["words", "choice"], decode);
    list.add("encode", ["lines", "choice"], encode);
    list.add("encodingDiagrams", ["record"], diagrams);
    list.add("encodingSample", ["record", "choice"], sample);
    list.add("mcTest", ["record", "triple", "choice"], mc_test);
    list.add("decoderTables", [], tables);
    list.add("opcodeMap", ["query"], opcode_map);
}

fn def_named<'a>(asked: &Asked<'a, Encodings>, record: &str) -> Answer<Def<'a>> {
    Ok(asked.input.records.def(record).ok_or_else(|| format!("there is no def `{}`", abridge(record)))?)
}

fn decode(asked: &Asked<Encodings>, words: Vec<String>, choice: Choice) -> Answer<Vec<Decoded>> {
    let codec = asked.codec(asked.input, &choice)?;
    Ok(words.iter().map(|word| codec.decode(word)).collect())
}

fn encode(asked: &Asked<Encodings>, lines: Vec<String>, choice: Choice) -> Answer<Vec<Encoded>> {
    let codec = asked.codec(asked.input, &choice)?;
    Ok(lines.iter().map(|line| codec.encode(line)).collect())
}

fn diagrams(asked: &Asked<Encodings>, record: String) -> Answer<Vec<Diagram>> {
    Ok(asked.diagrams(asked.input, def_named(asked, &record)?))
}

fn sample(asked: &Asked<Encodings>, record: String, choice: Choice) -> Answer<Encoded> {
    Ok(asked.codec(asked.input, &choice)?.sample(def_named(asked, &record)?)?)
}

fn mc_test(asked: &Asked<Encodings>, record: String, triple: String, choice: Choice) -> Answer<String> {
    Ok(super::mc_test(asked.input, asked, def_named(asked, &record)?, Some(&triple), &choice)?)
}

fn tables(asked: &Asked<Encodings>) -> Answer<Vec<TableSummary>> {
    Ok(asked.tables(asked.input))
}

fn opcode_map(asked: &Asked<Encodings>, query: MapQuery) -> Answer<OpcodeMap> {
    Ok(asked.opcode_map(asked.input, &query)?)
}
