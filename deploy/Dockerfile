# From the repository's root: docker build -f deploy/Dockerfile -t casino .
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/casino && /opt/casino/bin/pip install --no-cache-dir "/source[postgres,uvicorn]"

FROM python:3.13-slim
RUN useradd --uid 1000 casino && install -d -o casino -m 700 /data
COPY --from=build /opt/casino /opt/casino
ENV PATH=/opt/casino/bin:$PATH CASINO_DATA=/data PYTHONUNBUFFERED=1
USER casino
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["casino"]
CMD ["serve", "--host", "0.0.0.0"]
