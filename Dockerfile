FROM python:3.12-slim AS build
RUN python -m venv /opt/passgo
WORKDIR /source
COPY . .
RUN /opt/passgo/bin/pip install --no-cache-dir -c requirements/dev.txt ".[cluster,push]"

FROM python:3.12-slim
COPY --from=build /opt/passgo /opt/passgo
RUN useradd --system passgo && install -d -m 700 -o passgo /data
USER passgo
ENV PATH=/opt/passgo/bin:$PATH PASSGO_HOST=0.0.0.0 PASSGO_DATA=/data PASSGO_LOG_LEVEL=info
# Logs are kept and passed around. `passgo admin host-link` prints it.
ENV PASSGO_HIDE_HOST_LINK=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:${PASSGO_PORT:-8000}/healthz', timeout=5)"
CMD ["passgo", "serve"]
