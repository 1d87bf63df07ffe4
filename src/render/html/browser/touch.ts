/** The zoom takes every touch that moves. This keeps a swipe up or down from it, so that the page scrolls as it does elsewhere. */
export function letVerticalSwipesScroll(chart: HTMLElement): void {
  const options = { capture: true, passive: true };
  let origin: Touch | undefined;
  let isVertical: boolean | undefined;
  const started = ({ touches }: TouchEvent): void => {
    origin = touches[0];
    isVertical = touches.length > 1 ? false : undefined;
  };
  const moved = (event: TouchEvent): void => {
    const [touch] = event.touches;
    if (!origin || !touch) return;
    isVertical ??= Math.abs(touch.clientY - origin.clientY) > Math.abs(touch.clientX - origin.clientX);
    if (isVertical) event.stopImmediatePropagation();
  };
  chart.addEventListener("touchstart", started, options);
  chart.addEventListener("touchmove", moved, options);
}
