FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/hivepost && /opt/hivepost/bin/pip install --no-cache-dir .

FROM python:3.13-slim
COPY --from=build /opt/hivepost /opt/hivepost
RUN useradd --uid 1000 --create-home hivepost && install -d -o hivepost -g hivepost -m 700 /data
USER hivepost
WORKDIR /home/hivepost
# /data holds the built-in Postgres, which runs only when DATABASE_URL is unset.
ENV PATH=/opt/hivepost/bin:$PATH HIVEPOST_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
ENTRYPOINT ["hivepost"]
