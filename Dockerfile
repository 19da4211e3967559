# The whole site in one container. See docs/operators/containers.md.
ARG BASE=debian:stable-slim

FROM ${BASE} AS runtime
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

FROM runtime AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
COPY . /source
RUN python3 -m venv /opt/boardgames \
    && /opt/boardgames/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM runtime
COPY --from=build /opt/boardgames /opt/boardgames
RUN useradd --system --uid 900 --home-dir /data boardgames \
    && install --directory --owner boardgames --mode 700 /data
ENV PATH=/opt/boardgames/bin:/usr/local/bin:/usr/bin:/bin BOARDGAMES_DATA_DIR=/data
USER boardgames
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
CMD ["boardgames", "serve", "--host", "0.0.0.0"]
