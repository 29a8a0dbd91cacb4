// Plays a slider to and fro from frames that the server computed, and reuses them while it is dragged.

const SECONDS_END_TO_END = 2;

export class Sweep {
  key = null;
  frames = null;
  playing = false;
  scrubbing = false;

  constructor(board) {
    this.board = board;
  }

  /** Whether the panels show a frame, and not the last reply. */
  get showing() {
    return Boolean(this.frames) && (this.playing || this.scrubbing);
  }

  toggle(key, slider) {
    if (this.playing && key === this.key) return this.pause();
    if (key !== this.key) this.forget();
    Object.assign(this, { key, slider, playing: true });
    slider.playing(true);
    if (this.frames) this.play();
    else this.board.ask({ sweep: key });
  }

  loaded(sweep) {
    if (sweep && sweep.key !== this.key) return;
    if (!sweep || sweep.frames.length < 2) return this.forget();
    this.frames = sweep.frames;
    if (this.playing) this.play();
  }

  play() {
    const last = this.frames.length - 1;
    const first = this.nearest(this.slider.value);
    let start;
    const tick = (now) => {
      start ??= now - 8; // half a screen refresh, to keep frame changes clear of the refreshes' jitter
      const step = first + Math.floor(((now - start) / 1000 / SECONDS_END_TO_END) * this.frames.length);
      const frame = this.frames[last - Math.abs((step % (2 * last)) - last)];
      if (frame !== this.frame) this.slider.set(frame.value);
      this.display(frame);
      this.ticking = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(this.ticking);
    this.ticking = requestAnimationFrame(tick);
  }

  /** Stop where the slider is, and make that its setting. */
  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.ticking);
    this.playing = false;
    this.slider.playing(false);
    if (this.frames) this.board.edit(this.key, this.slider.value);
  }

  /** Show the frame nearest to a dragged value, if there are frames. The exact value is sent on release. */
  scrub(key, value) {
    this.scrubbing = key === this.key && Boolean(this.frames);
    if (this.scrubbing) this.display(this.frames[this.nearest(value)]);
    return this.scrubbing;
  }

  /** Any other change makes the frames stale. */
  forget() {
    this.pause();
    Object.assign(this, { key: null, frames: null, frame: null, scrubbing: false });
  }

  nearest(value) {
    const distances = this.frames.map((frame) => Math.abs(frame.value - Math.min(value, this.frames.at(-1).value)));
    return distances.indexOf(Math.min(...distances));
  }

  display(frame) {
    if (frame !== this.frame) this.board.panels.show(frame.panels);
    this.frame = frame;
  }
}
