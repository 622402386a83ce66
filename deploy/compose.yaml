# PostgreSQL, Redis and two workers, for a proxy on this machine: see docs/operating.md.
name: casino

services:
  casino:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: serve --host 0.0.0.0 --workers 2 --metrics-host 0.0.0.0 --metrics-port 9100
    environment:
      DATABASE_URL: postgres://casino@postgres/casino
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random password}
      REDIS_URL: redis://redis:6379/0
      CASINO_PUBLIC_URL: ${CASINO_PUBLIC_URL:?Set it to the address that guests use}
      # A proxy on this machine arrives from the network's gateway.
      CASINO_TRUSTED_PROXIES: 172.29.87.1
      CASINO_HSTS: ${CASINO_HSTS:-}
      CASINO_TIME_ZONE: ${CASINO_TIME_ZONE:-UTC}
    ports:
      - 127.0.0.1:8000:8000
      - 127.0.0.1:9100:9100
    volumes:
      - house:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    stop_grace_period: 25s
    restart: unless-stopped

  postgres:
    image: postgres:17
    # Otherwise it logs a failing statement and its row, which may be a live shoe's.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: casino
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random password}
    volumes:
      - books:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username casino
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24
          gateway: 172.29.87.1

volumes:
  books:
  house:
