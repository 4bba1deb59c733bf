"""Azure Speech and edge-tts, which frame their WebSocket messages alike. The replies are constructed."""

import asyncio
import json
import re

from aiohttp import WSMsgType, web

from engine.speech import audio
from tests.loopback.server import Server
from tests.support.sounds import buzz


def word(text, score, error="None", phonemes=()):
    units = [{"Phoneme": name, "PronunciationAssessment": {"AccuracyScore": value}} for name, value in phonemes]
    return {"Word": text, "PronunciationAssessment": {"AccuracyScore": score, "ErrorType": error}, "Phonemes": units}


def assessed(*words, accuracy=90, fluency=95, completeness=100, pronunciation=90):
    scores = {
        "AccuracyScore": accuracy,
        "FluencyScore": fluency,
        "CompletenessScore": completeness,
        "PronScore": pronunciation,
    }
    reply = phrase("".join(one["Word"] for one in words))
    reply["NBest"][0] |= {"PronunciationAssessment": scores, "Words": list(words)}
    return reply


def phrase(text, confidence=0.95):
    best = {"Confidence": confidence, "Lexical": text, "ITN": text, "MaskedITN": text, "Display": text}
    return {"RecognitionStatus": "Success", "Offset": 0, "Duration": 1000000, "DisplayText": text, "NBest": [best]}


def _header(text, name):
    return re.search(f"(?i){name}: ?(.*)", text)[1].strip()


class SpeechServer(Server):
    """`failure` is an HTTP status, a (code, reason) to close with, "stall", "drop", "no audio" or "cut"."""

    def __init__(self):
        self.phrases, self.contexts, self.spoken, self.urls = [], [], [], []
        self.failure, self.delay, self.audio_bytes, self.busy, self.most_at_once = None, 0, 0, 0, 0
        # The numbers, from 1, of the calls that are refused whatever `failure` is.
        self.refused = ()
        self.markup = []

    @property
    def as_azure(self):
        return {"azure_speech_key": "azure-SECRET-key", "azure_speech_host": f"ws://{self.address}"}

    @property
    def as_edge(self):
        return {"yidian_tts": "edge", "yidian_edge_tts_url": f"ws://{self.address}/edge?x=1"}

    async def handle(self, request):
        self.urls.append(request.path_qs)
        if len(self.urls) in self.refused:
            return web.Response(status=503)
        if isinstance(self.failure, int):
            return web.Response(status=self.failure, headers={"Date": "Fri, 01 Jan 2027 00:00:00 GMT"})
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for frame in socket:
            if frame.type == WSMsgType.TEXT:
                head, _, body = frame.data.partition("\r\n\r\n")
                if _header(head, "Path") == "speech.context":
                    self.contexts.append(json.loads(body))
                elif _header(head, "Path") == "ssml":
                    await self._speak(socket, _header(head, "X-RequestId"), body, request.path == "/edge")
            elif frame.type == WSMsgType.BINARY:
                size = 2 + int.from_bytes(frame.data[:2], "big")
                self.audio_bytes += len(frame.data) - size
                if len(frame.data) == size:
                    await self._recognise(socket, _header(frame.data[2:size].decode(), "X-RequestId"))
        return socket

    async def _fails(self, socket):
        if self.failure == "stall":
            await asyncio.sleep(5)
        if isinstance(self.failure, tuple):
            await socket.close(code=self.failure[0], message=self.failure[1].encode())
        elif self.failure in ("drop", "stall"):
            await socket.close(code=1011)
        return socket.closed

    async def _send(self, socket, request, path, body):
        await socket.send_str(
            f"X-RequestId:{request}\r\nContent-Type:application/json;"
            f" charset=utf-8\r\nPath:{path}\r\n\r\n{json.dumps(body)}"
        )

    async def _recognise(self, socket, request):
        self.busy += 1
        self.most_at_once = max(self.most_at_once, self.busy)
        await asyncio.sleep(self.delay)
        self.busy -= 1
        if not await self._fails(socket):
            await self._send(socket, request, "turn.start", {"context": {"serviceTag": "test"}})
            # In continuous mode the client sends again whatever audio the phrases' times did not cover.
            length = self.audio_bytes * 10**7 // audio.BYTES_PER_SECOND // max(1, len(self.phrases))
            for index, body in enumerate(self.phrases):
                await self._send(
                    socket, request, "speech.phrase", body | {"Offset": index * length, "Duration": length}
                )
            await self._send(socket, request, "turn.end", {})

    async def _speak(self, socket, request, ssml, mp3):
        text, rate = re.sub("<[^>]*>", "", ssml), re.search("rate=.([-+]\\d+%)", ssml)[1]
        self.spoken.append((text, rate))
        self.markup.append(ssml)
        if await self._fails(socket):
            return
        pcm = buzz(0.05 if self.failure == "cut" else 0.3 + (0.07 if text.isascii() else 0.2) * len(text))
        kind = "mpeg" if mp3 else "x-wav"
        head = f"X-RequestId:{request}\r\nContent-Type:audio/{kind}\r\nX-StreamId:1\r\nPath:audio\r\n".encode()
        await self._send(socket, request, "turn.start", {"context": {"serviceTag": "test"}})
        await self._send(socket, request, "response", {"audio": {"type": "inline", "streamId": "1"}})
        if self.failure != "no audio":
            await socket.send_bytes(
                len(head).to_bytes(2, "big") + head + (await audio.encode(pcm, "mp3") if mp3 else pcm)
            )
        await self._send(socket, request, "turn.end", {})
