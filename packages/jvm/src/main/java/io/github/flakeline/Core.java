package io.github.flakeline;

import com.sun.jna.Platform;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.InternalException;
import io.github.flakeline.internal.Refusal;
import java.util.concurrent.CancellationException;

/** The way into the native library: it loads it, and turns its failures into exceptions. */
final class Core {
  /** Kept, so that every call says why, and not only the first. */
  private static final Throwable LOAD_FAILURE = load();

  private Core() {}

  /** A use of the generated glue. */
  interface Call<T> {
    T run() throws Refusal, InternalException;
  }

  private static Throwable load() {
    try {
      GlueKt.uniffiEnsureInitialized();
      Native.bind();
      return null;
    } catch (LinkageError failure) {
      return failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }

  static void requireLoaded() {
    if (LOAD_FAILURE != null) {
      throw notLoaded();
    }
  }

  static <T> T call(Call<T> call) {
    requireLoaded();
    try {
      return call.run();
    } catch (Refusal refusal) {
      throw new FlakelineException(((Refusal.Refused) refusal).getReport(), true);
    } catch (InternalException panic) {
      FlakelineException internal = refusal(ErrorCode.INTERNAL);
      internal.addSuppressed(panic);
      throw internal;
    }
  }

  /** Repeats a short wait until it gives a result, so that an interrupt is noticed. */
  static <T> T await(Call<T> slice) {
    while (true) {
      T result = call(slice);
      if (result != null) {
        return result;
      } else if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("the thread was interrupted while Flakeline waited");
      }
    }
  }

  /** The core's own words for a value that cannot cross. */
  static FlakelineException refusal(ErrorCode code) {
    return refusal(code, null);
  }

  static FlakelineException refusal(ErrorCode code, Long position) {
    return new FlakelineException(call(() -> GlueKt.reportOf(code.toString(), position)), true);
  }

  private static UnsatisfiedLinkError notLoaded() {
    String resource = Platform.RESOURCE_PREFIX + "/" + System.mapLibraryName("flakeline_jvm");
    String reason =
        Core.class.getResource("/" + resource) == null
            ? "this jar has no " + resource + "; use a jar built for this platform"
            : resource
                + " is in the jar but did not load; check that it suits this system's C library,"
                + " and that jna.tmpdir is a writable folder that is not mounted noexec";
    var error =
        new UnsatisfiedLinkError(
            "Flakeline cannot load its native library: " + reason + " (" + LOAD_FAILURE + ")");
    error.initCause(LOAD_FAILURE);
    return error;
  }
}
