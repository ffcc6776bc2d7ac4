use flakeline::{
    Columns, Id, Layout, PublicIds, Result, Timestamp, format_id, guess_layouts, parse_id, presets,
    shard, shard_many,
};
use serde_json::{Map, Value, json};

use crate::{Column, counters, int, list, text, unsigned};

fn id(value: &Value) -> Result<Id> {
    match value.get("int") {
        Some(number) => Ok(Id(text(number).parse().expect("a u64"))),
        None => text(value).parse(),
    }
}

fn ids(column: &[Value]) -> Result<Vec<Id>> {
    column.iter().map(|row| id(row.get("int").unwrap_or(&json!("0")))).collect()
}

pub fn run(op: &str, a: &Value) -> Result<Option<Value>> {
    let layout = || text(&a["layout"]).parse::<Layout>();
    let public = || {
        PublicIds::new(text(&a["prefix"]), &list(&a["keys"]).iter().map(text).collect::<Vec<_>>())
    };
    Ok(Some(match op {
        "public_encode" => json!(*public()?.encode(id(&a["id"])?)),
        "public_decode" => json!(public()?.decode(text(&a["text"]))?),
        "presets" => presets().map(|(name, _)| name).collect(),
        "layout_fields" => {
            let layout = layout()?;
            let fields: Value =
                layout.fields().iter().map(|f| json!([f.name(), f.bits(), f.shift()])).collect();
            json!({"epoch_ms": layout.epoch().unix_ms(), "tick_ms": layout.tick_ms(), "fields": fields})
        }
        "layout" => {
            let capacity = layout()?.capacity();
            json!({
                "text": layout()?,
                "slots": capacity.slots.to_string(),
                "ids_per_tick": capacity.ids_per_tick,
                "expires_at_ms": capacity.expires_at_ms,
                "js_safe_until_ms": capacity.js_safe_until_ms,
            })
        }
        "decode" => json!(layout()?.decode(id(&a["id"])?)?),
        "compose" => {
            let (layout, time) = (layout()?, Timestamp::from_unix_ms(int(&a["unix_ms"]))?);
            json!(layout.compose(time, unsigned(&a["sequence"]), counters(&a["fields"]))?)
        }
        "bounds" => {
            let bounds =
                if a["unsigned"] == true { Layout::bounds_unsigned } else { Layout::bounds };
            json!(bounds(&layout()?, int(&a["start"]), int(&a["end"])).map(|ids| ids.into_inner()))
        }
        "guess" => guess_layouts(id(&a["id"])?, Timestamp::from_unix_ms(int(&a["now"]))?)
            .map(|guess| json!([guess.preset, guess.parts.timestamp()]))
            .collect(),
        "format_id" => json!(*format_id(id(&a["id"])?, text(&a["encoding"]).parse()?)),
        "parse_id" => json!(parse_id(text(&a["text"]), text(&a["encoding"]).parse()?)?),
        "shard" => json!(shard(id(&a["id"])?, unsigned(&a["count"]).try_into().expect("a u32"))?),
        "decode_many" => decode_many(&layout()?, list(&a["ids"]), &a["errors"])?,
        "shard_many" => {
            let (input, count) =
                (list(&a["ids"]), unsigned(&a["count"]).try_into().expect("a u32"));
            let (ids, mut out) = (ids(input)?, vec![0; input.len()]);
            let column =
                Column::run(input, &a["errors"], |rows| shard_many(&ids, count, &mut out, rows))?;
            json!({ "values": column.values(out), "errors": column.errors })
        }
        "sql" => json!(layout()?.sql(text(&a["column"]), text(&a["dialect"]).parse()?)?),
        _ => return Ok(None),
    }))
}

fn decode_many(layout: &Layout, input: &[Value], mode: &Value) -> Result<Value> {
    let ids = ids(input)?;
    let (mut unix_ms, mut sequence) = (vec![0; ids.len()], vec![0; ids.len()]);
    let mut fields = vec![0; ids.len() * layout.named_fields().count()];
    let out = Columns { unix_ms: &mut unix_ms, sequence: &mut sequence, fields: &mut fields };
    let column = Column::run(input, mode, |rows| layout.decode_many(&ids, out, rows))?;
    let named = layout.named_fields().enumerate().map(|(index, field)| {
        (field.name().to_owned(), column.values(fields[index * ids.len()..].iter().copied()))
    });
    Ok(json!({
        "unix_ms": column.values(unix_ms),
        "sequence": column.values(sequence),
        "fields": named.collect::<Map<_, _>>(),
        "errors": column.errors,
    }))
}
