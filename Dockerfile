FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/studio \
    && /opt/studio/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM python:3.12-slim
COPY --from=build /opt/studio /opt/studio
RUN useradd --create-home studio && install --directory --owner studio /data
USER studio
ENV PATH="/opt/studio/bin:$PATH" TOOLSTUDIO_HOST=0.0.0.0 TOOLSTUDIO_DB=/data/studio.db
VOLUME /data
EXPOSE 8750
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8750/healthz')"]
CMD ["toolstudio", "serve", "--no-browser"]
