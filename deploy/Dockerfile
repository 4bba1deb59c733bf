FROM python:3.13-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/yidian && /opt/yidian/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[whisper]'

FROM python:3.13-slim-bookworm
RUN useradd --system --uid 10001 yidian && install -d -o yidian -m 700 /data /cache
COPY --from=build /opt/yidian /opt/yidian
ENV PATH=/opt/yidian/bin:$PATH YIDIAN_DATA_DIR=/data YIDIAN_CACHE_DIR=/cache HOME=/cache
USER 10001
WORKDIR /data
VOLUME ["/data", "/cache"]
ENTRYPOINT ["yidian"]
CMD ["run"]
