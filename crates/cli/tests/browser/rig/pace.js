// @ts-check
// With no GPU, a page at full speed takes the machine from the compiler and the other tests. So
// a running game rests between frames, unless a test waits for an answer from it.
{
  const REST = 250;
  const request = requestAnimationFrame;
  let questions = 0;

  /** @param {FrameRequestCallback} frame @param {number} since */
  function pace(frame, since) {
    const isIdle = questions === 0 && document.body.className === "running";
    if (isIdle && performance.now() - since < REST) setTimeout(pace, 5, frame, since);
    else request(frame);
  }

  Object.assign(window, {
    /** @param {FrameRequestCallback} frame */
    requestAnimationFrame: (frame) => setTimeout(pace, 0, frame, performance.now()),
    /** @param {Promise<unknown>} answer */
    hurry(answer) {
      questions++;
      return answer.finally(() => questions--);
    },
  });
}
