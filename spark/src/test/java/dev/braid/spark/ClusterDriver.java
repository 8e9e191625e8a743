package dev.braid.spark;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;

/** A Spark application that runs each line of its input, and prints the rows and the number of tasks lost so far. */
public final class ClusterDriver {
    static final String ANSWER = "ANSWER ";

    private ClusterDriver() {}

    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        AtomicInteger lost = new AtomicInteger();
        spark.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                lost.addAndGet(task.reason() instanceof ExecutorLostFailure ? 1 : 0);
            }
        });
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(sql -> System.out.println(ANSWER + spark.sql(sql).collectAsList() + " lost " + lost));
        spark.stop();
    }
}
