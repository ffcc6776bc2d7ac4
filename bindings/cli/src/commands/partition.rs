//! `flakeline partition`

use flakeline::{Partitioner, partition};

use crate::input::Values;
use crate::options::field_value;
use crate::output::{Column, Format, Output, Value};
use crate::report::{At, Failure, Report, Result};

const EXAMPLES: &str = "\
Examples:
  flakeline partition --partitions 32 --partitioner murmur2 order-1 order-2
  flakeline partition --partitions 32 --partitioner murmur2,crc32 order-1 order-2
  flakeline partition --from 16 --to 32 --partitioner murmur2 --file events.csv --column order";

/// Show the Kafka partition of each key, and which keys move if you add partitions or change clients
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("values", |arg| arg.value_name("KEY")),
    mut_arg("file", |arg| arg.help("Read a key from each line, or with --column from CSV, TSV or JSON")),
    mut_arg("column", |arg| arg.help("The column or JSON key to read")),
    group = clap::ArgGroup::new("count").required(true).args(["partitions", "from"]),
)]
pub struct Args {
    /// How many partitions the topic has
    #[arg(short = 'n', long, value_name = "N", value_parser = field_value, conflicts_with = "to")]
    partitions: Option<u64>,

    /// How many partitions the topic has now, to compare with --to
    #[arg(long, value_name = "N", value_parser = field_value, requires = "to")]
    from: Option<u64>,

    /// How many partitions it will have
    #[arg(long, value_name = "N", value_parser = field_value, requires = "from")]
    to: Option<u64>,

    /// The producer's hash: murmur2 (Java, franz-go, KafkaJS), crc32 (librdkafka) or fnv1a (sarama); separate several with commas to compare them
    #[arg(short, long, required = true, value_name = "NAME", value_delimiter = ',')]
    partitioner: Vec<String>,

    #[command(flatten)]
    keys: Values,
}

impl Args {
    pub fn run(self, format: Format, report: &Report) -> Result {
        let mut placer = Placer::new(self.partitioners()?, self.counts()?);
        Output::stream(format, placer.columns(), self.keys.is_live(), |out| {
            self.keys.for_each_key(report, |key| out.row(&placer.place(key)?))
        })?;
        placer.summarize(report);
        Ok(())
    }

    fn partitioners(&self) -> Result<Vec<Partitioner>> {
        let mut all = Vec::new();
        for name in &self.partitioner {
            let partitioner = name.trim().parse().at("--partitioner")?;
            if all.contains(&partitioner) {
                return Err(Failure::new(format!("--partitioner: {partitioner} is named twice")));
            }
            all.push(partitioner);
        }
        Ok(all)
    }

    fn counts(&self) -> Result<Vec<u32>> {
        let options = [("--partitions", self.partitions), ("--from", self.from), ("--to", self.to)];
        let given = options.into_iter().filter_map(|(option, count)| Some((option, count?)));
        given
            .map(|(option, count)| {
                let count = count.try_into().unwrap_or(u32::MAX);
                // A bad count is the command's fault, not each key's.
                partition("", count, Partitioner::Murmur2).map(|_| count).at(option)
            })
            .collect()
    }
}

struct Placer {
    partitioners: Vec<Partitioner>,
    /// One, or those before and after a change.
    counts: Vec<u32>,
    keys: u64,
    /// For each partitioner.
    moved: Vec<u64>,
    disputed: u64,
}

impl Placer {
    fn new(partitioners: Vec<Partitioner>, counts: Vec<u32>) -> Self {
        Self { moved: vec![0; partitioners.len()], partitioners, counts, keys: 0, disputed: 0 }
    }

    fn columns(&self) -> Vec<Column> {
        const CHANGE: [&str; 3] = ["from", "to", "moves"];
        let mut names = vec!["key".to_owned()];
        match (&self.partitioners[..], self.counts.len()) {
            ([_], 1) => names.push("partition".into()),
            ([_], _) => names.extend(CHANGE.map(String::from)),
            (several, 1) => names.extend(several.iter().map(Partitioner::to_string)),
            (several, _) => names.extend(
                several.iter().flat_map(|name| CHANGE.map(|part| format!("{name}_{part}"))),
            ),
        }
        names.extend((self.partitioners.len() > 1).then(|| "disagree".into()));
        Column::all(&names)
    }

    fn place<'k>(&mut self, key: &'k str) -> Result<Vec<Value<'k>>> {
        let places = (self.partitioners.iter())
            .flat_map(|&rule| self.counts.iter().map(move |&count| partition(key, count, rule)))
            .collect::<flakeline::Result<Vec<_>>>()?;
        let mut each = places.chunks(self.counts.len());
        let mut row = vec![Value::Text(key)];
        for (places, moved) in each.clone().zip(&mut self.moved) {
            row.extend(places.iter().map(|&place| Value::Number(place.into())));
            if let [from, to] = places {
                row.push(Value::Bool(from != to));
                *moved += u64::from(from != to);
            }
        }
        if self.partitioners.len() > 1 {
            let disagree = each.any(|other| !places.starts_with(other));
            row.push(Value::Bool(disagree));
            self.disputed += u64::from(disagree);
        }
        self.keys += 1;
        Ok(row)
    }

    fn summarize(&self, report: &Report) {
        let share = |count: u64| {
            let percent = 100.0 * count as f64 / self.keys.max(1) as f64;
            format!("{count} of {} keys ({percent:.1}%)", self.keys)
        };
        if let [from, to] = self.counts[..] {
            for (name, &moved) in self.partitioners.iter().zip(&self.moved) {
                report
                    .note(format!("{name} moves {} from {from} to {to} partitions", share(moved)));
            }
        }
        if self.partitioners.len() > 1 {
            report.note(format!("the partitioners disagree on {}", share(self.disputed)));
        }
    }
}
