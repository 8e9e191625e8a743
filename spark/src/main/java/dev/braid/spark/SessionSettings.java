package dev.braid.spark;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Values;
import org.apache.spark.sql.internal.SQLConf;

/** The settings of the active Spark session that bear on Braid. */
final class SessionSettings {
    private SessionSettings() {}

    static boolean pushesDown() {
        return (Boolean) value("spark.braid.enable_pushdown", DataType.BOOLEAN, true);
    }

    static int readParallelism(int otherwise) {
        return (Integer) value("spark.braid.read_parallelism", DataType.INT, otherwise);
    }

    /** Whether Spark takes an overflow for an error, as sources do. */
    static boolean isAnsi() {
        return SQLConf.get().ansiEnabled();
    }

    private static Object value(String key, DataType type, Object otherwise) {
        try {
            return Values.convert(SQLConf.get().getConfString(key, otherwise.toString()), type);
        } catch (BraidException e) {
            throw e.in(key);
        }
    }
}
