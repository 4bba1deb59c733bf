name: yidian

services:
  yidian:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      YIDIAN_DATA_DIR: /data
      YIDIAN_CACHE_DIR: /cache
      YIDIAN_CONTENT_DIR: /content
      YIDIAN_WEBHOOK_HOST: 0.0.0.0
    # 127.0.0.1 is the container itself. A model or a proxy on this machine is at host.docker.internal.
    extra_hosts: ["host.docker.internal:host-gateway"]
    # For webhook mode, behind your HTTPS proxy:
    # ports: ["127.0.0.1:8080:8080"]
    volumes: ["data:/data", "cache:/cache", "../content:/content:ro"]
    tmpfs: ["/tmp"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
  cache:
