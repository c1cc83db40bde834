FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 AFTERMATH_DATA=/data
RUN useradd --system --uid 10001 aftermath && install -d -o aftermath -m 700 /data

COPY requirements-postgresql.lock /source/
RUN pip install --no-cache-dir --no-deps -r /source/requirements-postgresql.lock
COPY . /source
RUN pip install --no-cache-dir --no-deps /source

USER aftermath
WORKDIR /data
VOLUME /data
# It listens on PORT, if that is set.
EXPOSE 8000
CMD ["aftermath", "serve", "--host", "0.0.0.0"]
