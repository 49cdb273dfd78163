apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: warcflow
spec:
  job:
    jarURI: local:///opt/warcflow/warcflow.jar
    entryClass: io.warcflow.app.Main
    args:
      - shard
      - --subscription=projects/shop/subscriptions/orders
      - --output=s3://results/orders
      - --key=country
      - --window=1m
    parallelism: 2
    upgradeMode: savepoint
  flinkConfiguration:
    high-availability.type: kubernetes
    # Outside the output folder, which must be empty when the job first starts.
    high-availability.storageDir: s3://results/flink-ha
    # Keep both at _state/checkpoints of --output: there the job finds its state even after this resource was deleted.
    # Operator 1.10 is built on Flink 1.19, and knows the two keys by these older names only.
    state.checkpoints.dir: s3://results/orders/_state/checkpoints
    state.savepoints.dir: s3://results/orders/_state/checkpoints
    kubernetes.operator.savepoint.format.type: NATIVE
    # For RocksDB. Leave state.backend.type unset: the job then chooses RocksDB and tunes it.
    taskmanager.memory.managed.size: 1g
  # The JobManager checks that the subscription exists, so it needs the key too.
  jobManager:
    podTemplate:
      spec:
        containers:
          - name: flink-main-container
            env:
              - name: GOOGLE_APPLICATION_CREDENTIALS
                value: /var/run/secrets/google/key.json
            volumeMounts:
              - name: google
                mountPath: /var/run/secrets/google
                readOnly: true
        volumes:
          - name: google
            secret:
              secretName: warcflow-google
  taskManager:
    resource:
      memory: 5g
    podTemplate:
      spec:
        containers:
          - name: flink-main-container
            env:
              - name: GOOGLE_APPLICATION_CREDENTIALS
                value: /var/run/secrets/google/key.json
            volumeMounts:
              - name: google
                mountPath: /var/run/secrets/google
                readOnly: true
        volumes:
          - name: google
            secret:
              secretName: warcflow-google
