"""A camera that sends MJPEG over HTTP, on the loopback."""

import base64
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import cv2

PASSWORD = "s3cret/word"
IN_A_URL = "s3cret%2Fword"


class NetworkCamera:
    """It shows its `frames` again and again. Its `state` is "live", "silent" or "gone"; or else it sends a `file`."""

    def __init__(self, frames, fps=30):
        self.state, self.file, self.sent = "live", None, 0
        self._fps = fps
        self.show(frames)
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    camera._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.place = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://linda:{IN_A_URL}@{self.place}/video?token={IN_A_URL}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def show(self, frames):
        self._pictures = cycle([cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames])

    def close(self):
        self.state = "gone"
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request):
        def head(status, name, value):
            request.send_response(status)
            request.send_header(name, value)
            request.end_headers()

        if request.headers["Authorization"] != f"Basic {base64.b64encode(f'linda:{PASSWORD}'.encode()).decode()}":
            head(401, "WWW-Authenticate", 'Basic realm="camera"')
        elif self.file:
            head(200, "Content-Length", len(self.file))
            request.wfile.write(self.file)
        else:
            head(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
            while self.state != "gone":
                if self.state == "live":
                    picture = next(self._pictures)
                    part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"
                    request.wfile.write(part % (len(picture), picture))
                    self.sent += 1
                time.sleep(1 / self._fps)
