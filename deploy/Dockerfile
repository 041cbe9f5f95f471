# From the top of the checkout: docker build -f deploy/Dockerfile -t groundswell .
# Debian 13, because its librdkafka can log in to Kafka 4 with SCRAM.
ARG BASE=docker.io/library/debian:13-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/install.sh scripts/
RUN bash -ec 'source scripts/install.sh; install_build_tools; install_packaging_tools'
COPY . .
# -k 0 reports every file that does not compile, instead of the first.
RUN --mount=type=cache,target=/var/cache/ccache \
    bash -ec 'source scripts/install.sh; \
      export CCACHE_DIR=/var/cache/ccache; \
      cmake --preset default -DBUILD_TESTING=OFF; \
      ninja -C build -k 0 -j "$(build_jobs)" groundswell; \
      cpack --config build/CPackConfig.cmake -B /package'

FROM ${BASE}
RUN --mount=type=bind,from=build,source=/package,target=/package \
    apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive \
       apt-get install -y -qq --no-install-recommends /package/groundswell_*.deb curl \
       tzdata-legacy \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 groundswell \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/groundswell \
       --shell /usr/sbin/nologin groundswell \
    && install -d -o groundswell -g groundswell \
       /var/lib/groundswell /secrets/groundswell /secrets/grafana
USER 10001:10001
WORKDIR /var/lib/groundswell
# On this address the service does not start without a token, such as GROUNDSWELL_ADMIN_TOKEN.
ENV GROUNDSWELL_LISTEN=0.0.0.0:8080 GROUNDSWELL_DATA_DIR=/var/lib/groundswell
VOLUME /var/lib/groundswell
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
    CMD ["curl", "--fail", "--silent", "--show-error", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["groundswell"]
CMD ["serve"]
