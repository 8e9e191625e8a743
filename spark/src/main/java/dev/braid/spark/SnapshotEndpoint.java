package dev.braid.spark;

import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.Objects;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.rpc.RpcCallContext;
import org.apache.spark.rpc.RpcEndpoint;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.util.RpcUtils;
import scala.PartialFunction;
import scala.reflect.ClassTag;
import scala.runtime.AbstractPartialFunction;
import scala.runtime.BoxedUnit;

/**
 * Lets tasks ask the driver's {@link Snapshots}, over Spark's own channel. Messages are lists of the JDK's values, since
 * the threads that read them cannot see the classes of {@code --jars}.
 */
record SnapshotEndpoint(RpcEnv rpcEnv, Snapshots snapshots) implements RpcEndpoint {
    /** The snapshot in which the current task is to read its part of a table. */
    static String ask(Shipment catalog, String scan, TableName table, int part, int parts) {
        TaskContext task = TaskContext.get();
        long execution = Long.parseLong(
                Objects.requireNonNullElse(task.getLocalProperty(SQLExecution.EXECUTION_ID_KEY()), "-1"));
        List<?> answer = RpcUtils.makeDriverRef(
                        catalog.id(), SparkEnv.get().conf(), SparkEnv.get().rpcEnv())
                .<List<?>>askSync(
                        List.of(scan, table.database(), table.table(), part, parts, execution, task.stageId()),
                        ClassTag.apply(List.class));
        if (answer.size() > 1) {
            throw new BraidException(ErrorCode.valueOf((String) answer.get(0)), (String) answer.get(1));
        }
        return (String) answer.get(0);
    }

    @Override
    public PartialFunction<Object, BoxedUnit> receiveAndReply(RpcCallContext caller) {
        return new AbstractPartialFunction<>() {
            @Override
            public boolean isDefinedAt(Object message) {
                return message instanceof List;
            }

            @Override
            public BoxedUnit apply(Object message) {
                var unused = snapshots
                        .join(request((List<?>) message))
                        .thenApply(List::of)
                        .exceptionally(SnapshotEndpoint::refusal)
                        .thenAccept(caller::reply);
                return BoxedUnit.UNIT;
            }
        };
    }

    private static Snapshots.Request request(List<?> fields) {
        return new Snapshots.Request(
                (String) fields.get(0),
                new TableName((String) fields.get(1), (String) fields.get(2)),
                (Integer) fields.get(3),
                (Integer) fields.get(4),
                (Long) fields.get(5),
                (Integer) fields.get(6));
    }

    private static List<String> refusal(Throwable failure) {
        return failure.getCause() instanceof BraidException known
                ? List.of(known.code().name(), String.valueOf(known.getMessage()))
                : List.of(ErrorCode.INTERNAL_ERROR.name(), failure.toString());
    }
}
