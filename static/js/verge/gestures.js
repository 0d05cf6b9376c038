// Zooming, dragging and tapping the picture. It moves because an ordinary scrolling box does, so it
// can't be lost, and a swipe that it has no use for scrolls the page.

const MOST_ZOOM = 6;
// A mouse that moves further with its button down is dragging, not clicking.
const SLIP = 5;

const clamp = (least, number, most) => Math.min(Math.max(least, number), most);
const span = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export function zoomable(frame, buttons, onZoom) {
  let [zoom, pinched] = [1, null];

  // What is at (x, y) in the frame stays there.
  function zoomTo(wanted, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const growth = clamp(1, wanted, MOST_ZOOM) / zoom;
    const to = [(frame.scrollLeft + x) * growth - x, (frame.scrollTop + y) * growth - y];
    zoom = clamp(1, wanted, MOST_ZOOM);
    onZoom(zoom);
    // Not a custom property, which every shape in the picture would inherit and be restyled for.
    const extent = `${100 * zoom}%`;
    Object.assign(frame.firstElementChild.style, { width: extent, height: extent });
    frame.scrollTo(...to);
    for (const button of buttons) button.disabled = zoom === (button.value > 1 ? MOST_ZOOM : 1);
  }

  function zoomAt(wanted, ...points) {
    const { left, top } = frame.getBoundingClientRect();
    const middle = (axis) => points.reduce((sum, each) => sum + each[axis], 0) / points.length;
    zoomTo(wanted, middle("clientX") - left, middle("clientY") - top);
  }

  const gestures = {
    touchstart({ touches }) {
      pinched = touches.length === 2 ? zoom / span(touches) : null;
    },
    touchmove(event) {
      if (!pinched || event.touches.length !== 2 || !event.cancelable) return;
      event.preventDefault();
      zoomAt(pinched * span(event.touches), ...event.touches);
    },
    // A trackpad's pinch arrives as Ctrl and the wheel.
    wheel(event) {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomAt(zoom * 2 ** clamp(-0.5, -event.deltaY / 100, 0.5), event);
    },
    pointermove({ pointerType, buttons, movementX, movementY }) {
      if (pointerType === "mouse" && buttons === 1) frame.scrollBy(-movementX, -movementY);
    },
  };
  for (const [name, handle] of Object.entries(gestures)) {
    frame.addEventListener(name, handle, { passive: false });
  }
  for (const button of buttons) button.onclick = () => zoomTo(zoom * button.value);
}

// Calls back with pixels from the picture's corner.
export function onTap(frame, tapped) {
  let pressed = null;
  frame.addEventListener("mousedown", (event) => {
    pressed = event;
  });
  frame.addEventListener("click", (event) => {
    if (pressed && span([pressed, event]) > SLIP) return;
    const { left, top } = frame.getBoundingClientRect();
    tapped(event.clientX - left + frame.scrollLeft, event.clientY - top + frame.scrollTop);
  });
}
