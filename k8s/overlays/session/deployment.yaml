# Without a job, this is a session cluster. It starts TaskManagers as its jobs need them.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: warcflow
spec:
  flinkConfiguration:
    # Gives every job the image's jar, in a class loader of the job's own.
    pipeline.classpaths: file:///opt/warcflow/warcflow.jar
    # A JobManager that restarted would otherwise have forgotten its jobs.
    high-availability.type: kubernetes
    high-availability.storageDir: s3://results/flink-ha
    # For RocksDB, should a job be shard.
    taskmanager.memory.managed.size: 1g
  taskManager:
    resource:
      memory: 5g
