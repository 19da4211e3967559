# The site behind Caddy, which gets its certificate. Put DOMAIN=games.example.org in a file .env.
name: boardgames

services:
  site:
    build: .
    restart: unless-stopped
    init: true
    env_file:
      - path: .env
        required: false
    environment:
      BOARDGAMES_URL: https://${DOMAIN:?Put DOMAIN=games.example.org in a file named .env}
      # The site has no published port, so only Caddy can reach it from these networks.
      BOARDGAMES_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    ulimits:
      nofile: 65536
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - site
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
