# Any base with Python 3.11 to 3.13 and its venv module will do.
ARG BASE=python:3.13-slim

# hadolint ignore=DL3006
FROM ${BASE} AS build
# Kernels compiled for a generic CPU are ready on whichever machine runs the image.
ENV NUMBA_CPU_NAME=generic PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements.txt .
RUN python3 -m venv /opt/wego && /opt/wego/bin/pip install -r requirements.txt
COPY . .
# The demo compiles the kernels, and shows that nothing it needs was removed.
RUN /opt/wego/bin/pip install --no-deps . \
    && /opt/wego/bin/pip uninstall -y pip setuptools \
    && rm -rf /opt/wego/lib/*/site-packages/numba/tests \
        /opt/wego/lib/*/site-packages/numba/cuda/tests \
        /opt/wego/lib/*/site-packages/numpy/*/tests \
        /opt/wego/lib/*/site-packages/simcord/preview \
    && /opt/wego/bin/wego demo --json > /dev/null

# hadolint ignore=DL3006
FROM ${BASE}
ENV NUMBA_CPU_NAME=generic PATH=/opt/wego/bin:$PATH PYTHONDONTWRITEBYTECODE=1 DATA_DIR=/data
COPY --from=build /opt/wego /opt/wego
RUN install -d -o 10001 -g 10001 /data
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["wego", "health"]
ENTRYPOINT ["wego"]
CMD ["run"]
