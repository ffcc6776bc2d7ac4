package io.github.flakeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.Platform;
import io.github.flakeline.internal.GlueKt;
import io.github.flakeline.internal.InternalException;
import io.github.flakeline.internal.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;

/** The way into the native library: it loads it, and turns its failures into exceptions. */
final class Core {
  private static final String LIBRARY = isMusl() ? "flakeline_jvm_musl" : "flakeline_jvm";

  /** Kept, so that every call says why, and not only the first. */
  private static final Throwable LOAD_FAILURE = load();

  private Core() {}

  /** A use of the generated glue. */
  interface Call<T> {
    T run() throws Refusal, InternalException;
  }

  /** JNA chooses a library by system and processor, and does not tell Alpine from other Linux. */
  private static boolean isMusl() {
    try {
      return Platform.isLinux()
          && Files.readString(Path.of("/proc/self/maps"), ISO_8859_1).contains("/ld-musl-");
    } catch (IOException noProc) {
      return false;
    }
  }

  private static Throwable load() {
    try {
      if (LIBRARY.endsWith("_musl")) {
        System.getProperties().putIfAbsent("uniffi.component.glue.libraryOverride", LIBRARY);
      }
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
    String resource = Platform.RESOURCE_PREFIX + "/" + System.mapLibraryName(LIBRARY);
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
