import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flakeline.BeginOptions;
import io.github.flakeline.Claim;
import io.github.flakeline.ClaimOptions;
import io.github.flakeline.Claims;
import io.github.flakeline.Lock;
import io.github.flakeline.LockOptions;
import java.util.HashMap;
import java.util.Map;

/** One script of claims, tokens and locks. */
final class ClaimCases {
  private final Map<String, Claims> opened = new HashMap<>();
  private final Map<String, Claim> claims = new HashMap<>();
  private final Map<String, String> tokens = new HashMap<>();
  private final Map<String, Lock> locks = new HashMap<>();

  private ClaimCases() {}

  static Object run(String op, Json a) {
    if (!op.equals("claims")) {
      return Runner.UNKNOWN;
    }
    var script = new ClaimCases();
    Object outcomes = a.get("steps").list(step -> Runner.outcome(() -> script.act(step)));
    script.opened.values().forEach(Claims::close);
    return outcomes;
  }

  private Object act(Json step) {
    String on = step.text("on");
    Json options = step.get("options");
    switch (step.text("do")) {
      case "open" ->
          opened.put(on, Claims.open(step.text("name"), Options.set(new ClaimOptions(), options)));
      case "begin" -> {
        Claim claim =
            opened
                .get(on)
                .begin(
                    step.text("key"),
                    step.text("fingerprint"),
                    Options.set(new BeginOptions(), options));
        claims.put(step.text("as"), claim);
        return describe(claim);
      }
      case "finish" ->
          claims
              .get(on)
              .finish(
                  step.text("result").repeat(step.has("times") ? (int) step.number("times") : 1));
      case "extend" -> claims.get(on).extend();
      case "abandon" -> claims.get(on).abandon();
      case "issue_token" -> {
        String token = opened.get(on).issueToken(step.number("ttl_ms"));
        tokens.put(step.text("as"), token);
        return token.length();
      }
      case "spend_token" -> {
        return opened
            .get(on)
            .spendToken(tokens.getOrDefault(step.text("token"), step.text("token")));
      }
      case "lock" -> {
        Lock lock = opened.get(on).lock(step.text("name"), Options.set(new LockOptions(), options));
        locks.put(step.text("as"), lock);
        return lock.fence();
      }
      case "held" -> {
        return locks.get(on).held();
      }
      case "unlock" -> locks.get(on).unlock();
      case "close" -> opened.get(on).close();
      case "sleep" -> sleep(step.number("ms"));
      default -> throw Runner.unknown(step.text("do"));
    }
    return null;
  }

  private static Object describe(Claim claim) {
    return Runner.object(
        "verdict",
        claim.verdict().toString(),
        "fence",
        Runner.orNull(claim.fence()),
        "result",
        claim.result().map(bytes -> new String(bytes, UTF_8)).orElse(null),
        "retry",
        claim.retryAfterMs().isPresent());
  }

  private static void sleep(long ms) {
    try {
      Thread.sleep(ms);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
