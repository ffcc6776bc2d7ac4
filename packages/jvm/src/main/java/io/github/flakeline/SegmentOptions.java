package io.github.flakeline;

import io.github.flakeline.internal.RawSegmentOptions;

/**
 * The options of a {@link SegmentGenerator}, which reads them once. Each setter returns this
 * object.
 */
public final class SegmentOptions {
  private String store;
  private Long start;
  private Long step;
  private Long maxStep;
  private Long timeoutMs;

  /** The defaults. */
  public SegmentOptions() {}

  /** The store's URL. The default is the variable FLAKELINE_STORE; one of the two is needed. */
  public SegmentOptions store(String store) {
    this.store = Convert.text(store);
    return this;
  }

  /** No number is below this. It raises a counter and never lowers one. The default is 1. */
  public SegmentOptions start(long start) {
    this.start = start;
    return this;
  }

  /** The first and smallest size of a block. The default is 1,000. */
  public SegmentOptions step(long step) {
    this.step = step;
    return this;
  }

  /** The size up to which blocks grow with the rate. The default is 1,000,000. */
  public SegmentOptions maxStep(long maxStep) {
    this.maxStep = maxStep;
    return this;
  }

  /** The limit on one connection attempt or request. The default is 3,000. */
  public SegmentOptions timeoutMs(long timeoutMs) {
    this.timeoutMs = timeoutMs;
    return this;
  }

  RawSegmentOptions raw() {
    return new RawSegmentOptions(store, start, step, maxStep, timeoutMs);
  }
}
