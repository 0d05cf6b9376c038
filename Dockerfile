FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --system megagame \
    && install --directory --owner=megagame --mode=700 /data

USER megagame
ENV MEGAGAME_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000 8443
CMD ["megagame", "serve"]
