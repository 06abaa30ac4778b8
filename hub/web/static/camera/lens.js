// The phone's camera: opening it, and each picture as it comes.

// The camera's whole view, at a rate that keeps exposures short.
const WANTED = { width: 640, height: 480, resizeMode: "none", frameRate: 30 };

/** @type {Record<string, string>} */
const WHY_NOT = {
  NotAllowedError: "This page may not use the camera. Allow it in the browser's settings for this page, and try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Something else is using the camera. Close it, and try again.",
};

/** @typedef {(picture: CanvasImageSource, width: number, height: number) => void} Viewer */

export const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });

/** Known only once the camera has been allowed. */
export async function allCameras() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
}

/**
 * The back camera, unless another is named.
 * @param {string} [deviceId]
 */
export async function openCamera(deviceId) {
  const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: { ideal: "environment" } };
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { ...WANTED, ...which } });
  } catch (error) {
    throw new Error(WHY_NOT[/** @type {Error} */ (error).name] ?? "The camera will not start. Try another browser.");
  }
  keepPlaying();
  return video.srcObject.getVideoTracks()[0];
}

/** An iPhone pauses it for a call. */
export function keepPlaying() {
  if (video.srcObject && video.paused) video.play().catch(() => null);
}

/**
 * Chromium's way, which goes on while the page is behind another window, as it will be on the host's laptop.
 * @param {ReadableStream<VideoFrame>} pictures
 * @param {Viewer} view
 */
async function readEach(pictures, view) {
  const reader = pictures.getReader();
  for (let read = await reader.read(); read.value; read = await reader.read()) {
    try {
      view(read.value, read.value.displayWidth, read.value.displayHeight);
    } finally {
      read.value.close();
    }
  }
}

/**
 * Every other browser's way. One from before 2022 does not say when a picture is new, so it is asked at each redraw.
 * @param {MediaStreamTrack} track
 * @param {Viewer} view
 */
function watchTheVideo(track, view) {
  const whenNext = video.requestVideoFrameCallback?.bind(video) ?? requestAnimationFrame;
  whenNext(function look() {
    if (track.readyState === "ended") return;
    whenNext(look);
    if (video.videoWidth && !video.paused) view(video, video.videoWidth, video.videoHeight);
  });
}

/**
 * Until the track ends. One that a call has muted shows black, or its last picture.
 * @param {MediaStreamTrack} track
 * @param {Viewer} view
 */
export function eachPicture(track, view) {
  /** @type {Viewer} */
  const unlessMuted = (...picture) => track.muted || view(...picture);
  const { MediaStreamTrackProcessor } = /** @type {any} */ (window);
  if (MediaStreamTrackProcessor) readEach(new MediaStreamTrackProcessor({ track }).readable, unlessMuted);
  else watchTheVideo(track, unlessMuted);
}
