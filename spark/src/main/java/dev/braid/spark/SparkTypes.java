package dev.braid.spark;

import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.BOOLEAN;
import static dev.braid.spi.data.DataType.DATE;
import static dev.braid.spi.data.DataType.DOUBLE;
import static dev.braid.spi.data.DataType.FLOAT;
import static dev.braid.spi.data.DataType.INT;
import static dev.braid.spi.data.DataType.SMALLINT;
import static dev.braid.spi.data.DataType.STRING;
import static dev.braid.spi.data.DataType.TINYINT;
import static dev.braid.spi.data.DataType.character;
import static dev.braid.spi.data.DataType.datetime;
import static dev.braid.spi.data.DataType.decimal;
import static dev.braid.spi.data.DataType.varchar;

import dev.braid.catalog.TableColumn;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.VarcharType;

/** Braid's types and Spark's, in both directions. */
final class SparkTypes {
    private static final int MICROSECOND_DIGITS = 6;

    private static final Map<Kind, DataType> ALIKE = Map.of(
            Kind.BOOLEAN, DataTypes.BooleanType,
            Kind.TINYINT, DataTypes.ByteType,
            Kind.SMALLINT, DataTypes.ShortType,
            Kind.INT, DataTypes.IntegerType,
            Kind.BIGINT, DataTypes.LongType,
            Kind.FLOAT, DataTypes.FloatType,
            Kind.DOUBLE, DataTypes.DoubleType,
            Kind.DATE, DataTypes.DateType);

    private SparkTypes() {}

    static boolean isSupported(TableColumn column) {
        return column.type().kind() != Kind.UNSUPPORTED;
    }

    /** Whether Spark gets a type's values as their text, since it would lose their nanoseconds. */
    static boolean isSpelledOut(dev.braid.spi.data.DataType type) {
        return type.kind() == Kind.DATETIME && type.precision() > MICROSECOND_DIGITS;
    }

    static DataType of(TableColumn column) {
        return of(column.type(), column.mapping().isInstant());
    }

    /** Text of any length is STRING, since Spark pads a CHAR and cuts the spaces that overflow a VARCHAR. */
    static DataType of(dev.braid.spi.data.DataType type, boolean instant) {
        return switch (type.kind()) {
            case LARGEINT -> DataTypes.createDecimalType(DecimalType.MAX_PRECISION(), 0);
            case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
            case DATETIME ->
                isSpelledOut(type)
                        ? DataTypes.StringType
                        : instant ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
            case ARRAY -> DataTypes.createArrayType(of(type.elementType(), instant));
            default -> ALIKE.getOrDefault(type.kind(), DataTypes.StringType);
        };
    }

    /** The type that holds a Spark type's values, if there is one. An instant is held in UTC. */
    static Optional<dev.braid.spi.data.DataType> toBraid(DataType type) {
        if (type instanceof ArrayType array) {
            return toBraid(array.elementType()).map(dev.braid.spi.data.DataType::array);
        } else if (type instanceof DecimalType decimal) {
            return decimal.scale() < 0 ? Optional.empty() : Optional.of(decimal(decimal.precision(), decimal.scale()));
        } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            return Optional.of(datetime(MICROSECOND_DIGITS));
        } else if (type instanceof CharType text) {
            return Optional.of(character(text.length()));
        } else if (type instanceof VarcharType text) {
            return Optional.of(varchar(text.length()));
        } else if (type instanceof StringType text) {
            return text.isUTF8BinaryCollation() ? Optional.of(STRING) : Optional.empty();
        }
        return Stream.of(BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DATE)
                .filter(candidate -> type.equals(ALIKE.get(candidate.kind())))
                .findFirst();
    }

    static dev.braid.spi.data.DataType toBraid(String column, DataType type) {
        return toBraid(type)
                .orElseThrow(() -> new BraidException(
                        ErrorCode.UNSUPPORTED_TYPE,
                        "Column '" + column + "' has the type " + type.sql()
                                + ", which Braid does not have. CAST it to another"));
    }
}
