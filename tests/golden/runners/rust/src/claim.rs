use std::collections::HashMap;
use std::time::Duration;

use flakeline::{BeginOptions, Claim, ClaimOptions, Claims, GenerateError, Lock, LockOptions};
use serde_json::{Value, json};

use crate::generate::store_outcome;
use crate::{counters, list, text, unsigned};

/// What the steps have made, by name.
#[derive(Default)]
struct Named {
    opened: HashMap<String, Claims>,
    claims: HashMap<String, Claim>,
    tokens: HashMap<String, String>,
    locks: HashMap<String, Lock>,
}

impl Named {
    fn step(&mut self, step: &Value) -> Result<Value, GenerateError> {
        let word = |name: &str| text(&step[name]).to_owned();
        let opened = || &self.opened[&word("on")];
        Ok(match text(&step["do"]) {
            "open" => {
                let options = ClaimOptions::new().store(text(&step["options"]["store"]));
                self.opened.insert(word("on"), Claims::open(&word("name"), options)?);
                Value::Null
            }
            "begin" => {
                let options =
                    counters(&step["options"]).fold(BeginOptions::new(), |o, (name, ms)| {
                        if name == "lease_ms" { o.lease_ms(ms) } else { o.keep_ms(ms) }
                    });
                let claim = opened().begin(word("key"), word("fingerprint"), options)?;
                self.claims.insert(word("as"), claim.clone());
                json!({
                    "verdict": claim.verdict().as_str(),
                    "fence": claim.fence(),
                    "result": claim.result().map(String::from_utf8_lossy),
                    "retry": claim.retry_after_ms().is_some(),
                })
            }
            "finish" => {
                let result = word("result").repeat(step["times"].as_u64().unwrap_or(1) as usize);
                self.claims[&word("on")].finish(result)?.into()
            }
            "extend" => self.claims[&word("on")].extend()?.into(),
            "abandon" => self.claims[&word("on")].abandon()?.into(),
            "issue_token" => {
                let token = opened().issue_token(unsigned(&step["ttl_ms"]))?;
                self.tokens.insert(word("as"), token.clone());
                token.len().into()
            }
            "spend_token" => opened()
                .spend_token(self.tokens.get(&word("token")).unwrap_or(&word("token")))?
                .into(),
            "lock" => {
                let options =
                    counters(&step["options"]).fold(LockOptions::new(), |o, (name, ms)| {
                        if name == "lease_ms" { o.lease_ms(ms) } else { o.wait_ms(ms) }
                    });
                let lock = opened().lock(word("name"), options)?;
                self.locks.entry(word("as")).insert_entry(lock).get().fence().into()
            }
            "held" => self.locks[&word("on")].held().into(),
            "unlock" => self.locks[&word("on")].unlock()?.into(),
            "close" => {
                opened().close();
                Value::Null
            }
            "sleep" => {
                std::thread::sleep(Duration::from_millis(unsigned(&step["ms"])));
                Value::Null
            }
            other => panic!("unknown step {other}"),
        })
    }
}

pub fn run(op: &str, a: &Value) -> flakeline::Result<Option<Value>> {
    let mut named = Named::default();
    Ok((op == "claims")
        .then(|| list(&a["steps"]).iter().map(|step| store_outcome(named.step(step))).collect()))
}
