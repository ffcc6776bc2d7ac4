//! The IDs in links to Discord, X, Instagram and TikTok, and in Discord's mentions. No link is followed.

use std::sync::LazyLock;

use flakeline_core::Id;
use flakeline_core::id::{Encoding, parse_id};
use regex_lite::Regex;

use crate::{Problem, Result};

/// A link or a mention.
#[derive(Debug)]
pub struct Link {
    /// Such as `Discord`.
    pub service: &'static str,
    /// The layout of that service's IDs.
    pub preset: &'static str,
    /// From the widest, such as a server, to the one that the link is about.
    pub ids: Vec<(&'static str, Id)>,
}

/// The name, the preset, an example, and patterns for the host, for the host and path of a link that
/// only the service can resolve, and for paths. Each named group is an ID.
#[rustfmt::skip]
const SERVICES: [(&str, &str, &str, &[&str]); 4] = [
    ("Discord", "discord", "discord.com/channels/…/…", &[
        r"(^|\.)(discord\.(com|gg)|discordapp\.(com|net))$",
        r"^discord\.gg/|^[^/]+/invite/",
        r"^/channels/(?:@me|(?<server>\d[^/]*))(?:/(?<channel>\d[^/]*)(?:/threads/(?<thread>\d+))?(?:/(?<message>\d[^/]*))?)?",
        r"^/attachments/(?<channel>\d+)/(?<attachment>\d[^/]*)",
        r"^/events/(?<server>\d+)/(?<event>\d[^/]*)",
        r"^/users/(?<user>\d[^/]*)",
    ]),
    ("X", "twitter", "x.com/…/status/…", &[
        r"(^|\.)((x|twitter|fxtwitter|vxtwitter|fixupx)\.com|t\.co)$",
        r"^t\.co/|^pic\.",
        r"(?i)/status(?:es)?/(?<post>\d[^/]*)",
    ]),
    ("Instagram", "instagram", "instagram.com/p/… or /reel/…", &[
        r"(^|\.)(instagram\.com|instagr\.am|ig\.me)$",
        r"^ig\.me/|^l\.|^[^/]+/(share|s)/",
        r"^/stories/highlights/|^/reels?/audio/",
        r"^/stories/[^/]+/(?<story>\d+)",
        // A private account's shortcode has 28 more characters after its ID.
        r"^(?:/[^/]+)?/(?:p|reels?|tv)/(?<shortcode>[^/]+?)(?:[\w-]{28})?(?:/|$)",
    ]),
    ("TikTok", "tiktok", "tiktok.com/@…/video/…", &[
        r"(^|\.)tiktokv?\.com$",
        r"^v[mt]\.|^[^/]+/t/",
        r"/(?:video|photo|v|embed(?:/v2)?|player/v1)/(?<video>\d[^/]*?)(?:\.html)?(?:/|$)",
    ]),
];

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are constants")
}

static PATTERNS: LazyLock<[Vec<Regex>; 4]> =
    LazyLock::new(|| SERVICES.map(|(.., patterns)| patterns.iter().copied().map(regex).collect()));
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)^<?(?:https?://([^/?#:]*)(?::\d+)?|((?:[a-z\d-]+\.)+[a-z]{2,})/)")
});
static MENTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^<(?:@!?(?<user>\d+)|@&(?<role>\d+)|#(?<channel>\d+)|a?:\w+:(?<emoji>\d+)|/[^:>]+:(?<command>\d+))>$",
    )
});

/// `None` if the text is no link or mention.
pub fn read(text: &str) -> Option<Result<Link>> {
    if !text.contains(['/', '<']) {
        return None;
    } else if let Some(ids) = ids(&MENTION, text) {
        return Some(ids.map(|ids| Link { service: "Discord", preset: "discord", ids }));
    }
    let found = ADDRESS.captures(text)?;
    let host = found.get(1).or(found.get(2))?;
    // Chat programs put brackets around a link, and sentences put a mark after it.
    let rest = text[host.end()..].split(['?', '#']).next()?.trim_end_matches(['>', ')', '.', ',']);
    Some(from_address(&host.as_str().to_lowercase(), rest.find('/').map_or("/", |at| &rest[at..])))
}

fn from_address(host: &str, path: &str) -> Result<Link> {
    let known = SERVICES.iter().zip(&*PATTERNS).find(|(_, patterns)| patterns[0].is_match(host));
    let Some((&(service, preset, example, _), patterns)) = known else {
        return Err(Problem::new(
            "this is not a link to Discord, X, Instagram or TikTok; if it is a short link, open it and give the address that it leads to",
        ));
    };
    if patterns[1].is_match(&format!("{host}{path}")) {
        return Err(Problem::new(format!(
            "this short {service} link holds no ID; open it, and give a full address: {example}"
        )));
    }
    match patterns[2..].iter().find_map(|pattern| ids(pattern, path)).transpose()? {
        Some(ids) if !ids.is_empty() => Ok(Link { service, preset, ids }),
        _ => Err(Problem::new(format!("this {service} link holds no ID; give one like {example}"))),
    }
}

fn ids(pattern: &'static Regex, text: &str) -> Option<Result<Vec<(&'static str, Id)>>> {
    let found = pattern.captures(text)?;
    let groups = pattern
        .capture_names()
        .flatten()
        .filter_map(|name| Some((name, found.name(name)?.as_str())));
    let read = |(name, text)| match name {
        "shortcode" => Ok(("post", parse_id(text, Encoding::Shortcode)?)),
        _ => Ok((name, parse_id(text, Encoding::Decimal)?)),
    };
    Some(groups.map(read).collect())
}
