//! Links, mentions, other people's IDs, and IDs in any text.

use crate::{pipe, run};

const ID: &str = "482584233761418119";

#[test]
fn a_link_or_mention_sets_its_own_layout() {
    for (link, preset) in [
        ("https://discord.com/channels/11/22/$", "discord"),
        ("https://canary.discordapp.com/channels/@me/22/$?x=1", "discord"),
        ("<https://ptb.discord.com/channels/11/$>", "discord"),
        ("https://discord.com/channels/11/22/threads/$", "discord"),
        ("https://cdn.discordapp.com/attachments/22/$/9.png?ex=1", "discord"),
        ("discord.com/users/$", "discord"),
        ("<@!$>", "discord"),
        ("<a:wave:$>", "discord"),
        ("https://x.com/user123/status/$?s=20&t=99", "twitter"),
        ("HTTPS://Mobile.Twitter.com/a/statuses/$/photo/1", "twitter"),
        ("https://twitter.com/status/status/$#m", "twitter"),
        ("x.com/i/web/status/$).", "twitter"),
        ("https://www.instagram.com/p/aye83DjauH/?igsh=MTIz", "instagram"),
        ("https://instagram.com/someone/reel/aye83DjauH", "instagram"),
        ("https://www.instagram.com/p/aye83DjauHAb_-Ab_-Ab_-Ab_-Ab_-Ab_-Ab_-/", "instagram"),
        ("https://www.instagram.com/stories/someone/$/", "instagram"),
        ("https://www.tiktok.com/@a.1/video/$?web_id=7000000000000000000", "tiktok"),
        ("https://m.tiktok.com/v/$.html", "tiktok"),
    ] {
        let rows = run(&format!("decode --format json {}", link.replace('$', ID))).clean();
        assert!(
            rows.starts_with(&format!(r#"{{"id":"{ID}","layout":"{preset}","#))
                && rows.lines().count() == 1,
            "{link}: {rows}"
        );
    }
    let table = format!("n,url\n1,https://x.com/a/status/{ID}\n");
    assert!(
        pipe(&table, "decode --keep --format csv").says(0, &[]).contains(&format!("/{ID},{ID},"))
    );
    pipe(&table, "audit ids").says(0, &["rows 1,"]);
}

#[test]
fn a_link_with_no_id_says_why() {
    for (link, cause) in [
        ("https://vm.tiktok.com/ZM123/", "short TikTok link"),
        ("https://www.tiktok.com/t/ZT123/", "short TikTok link"),
        ("https://discord.gg/123456", "short Discord link"),
        ("https://www.instagram.com/share/reel/BAbcdEFgh1", "short Instagram link"),
        ("https://x.com/someone", "X link holds no ID"),
        ("https://discord.com/channels/@me", "Discord link holds no ID"),
        ("https://notx.com/a/status/1050118621198921728", "not a link to"),
        ("https://x.com/a/status/105011862119892172800", "id_too_large"),
        ("https://x.com/a/status/10501186…", "id_invalid_character"),
        ("https://", "not a link to"),
    ] {
        run(&format!("decode {link}")).says(1, &[cause]);
    }
}

/// The UUIDs are RFC 9562's examples. The other times are Python's arithmetic.
#[test]
fn other_kinds_of_id_are_named_with_their_time() {
    for (id, kind, unix_ms) in [
        ("017F22E2-79B0-7CC3-98C4-DC0C0C07398F", "UUIDv7", 1645557742000u64),
        ("C232AB00-9414-11EC-B3C8-9F6BDECED846", "UUIDv1", 1645557742000),
        ("1EC9414C-232A-6B00-B3C8-9F6BDECED846", "UUIDv6", 1645557742000),
        ("01ARZ3NDEKTSV4RRFFQ69G5FAV", "ULID", 1469922850259),
        ("507f1f77bcf86cd799439011", "ObjectId", 1350508407000),
        ("3jzfcijpj2z2a", "Bluesky TID", 1688137381887),
    ] {
        let rows = run(&format!("decode {id} --format csv")).clean();
        assert!(rows.contains(&format!("{id},{kind},{unix_ms},")), "{rows}");
    }
}

/// The first two are what JavaScript prints for 1050118621198921728 and 175928847299117063.
#[test]
fn a_rounded_id_is_decoded_with_a_warning() {
    for id in ["1050118621198921700", "175928847299117060", "1896790000000000000"] {
        for args in ["decode -l twitter", "decode -l twitter --keep"] {
            assert!(pipe(id, args).says(0, &[id, "rounded"]).contains(id));
        }
        pipe(format!("{id}\n{ID}\n{ID}\n"), "decode -l twitter").clean();
    }
    run("decode -l twitter 1050118621198921728 1050118621198921800").clean();
}

#[test]
fn a_scan_finds_the_ids_in_a_log() {
    let log = format!(
        "pid=77 took 0.{ID} s\nsaved order_{ID}. See https://x.com/a/status/{ID}?t=1050118621198921728\nhash=ab{ID} n=9000000000000000000\n"
    );
    let rows = pipe(log, "decode -l twitter --scan --format csv").says(0, &["a past time: 1"]);
    let found: Vec<_> = rows.lines().skip(1).map(|row| &row[..20]).collect();
    assert_eq!(found, [format!("2,{ID}"), format!("2,{ID}")]);
}

#[test]
fn a_zone_adds_the_local_time() {
    for keep in ["", "--keep"] {
        let rows = pipe(
            "1896789227446759429",
            &format!("decode -l twitter -z Asia/Kolkata --format csv {keep}"),
        )
        .clean();
        assert!(
            rows.contains(",local_time\n") && rows.ends_with(",2025-03-04T10:36:07.120+05:30\n"),
            "{rows}"
        );
    }
}
