package dev.braid.spi;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.time.LocalDate;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * All that the engine knows of one source type: its Braid type, how it is read, written and compared, and which values
 * it holds. Immutable: start from a factory, and each modifier returns a copy. In templates, {@code {0}} is the column.
 */
public final class TypeMapping implements Cloneable {
    private static final ValueCheck COMMON_YEARS =
            ValueCheck.between(LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31));

    private final DataType type;
    private ValueReader reader;
    private ValueWriter writer;
    private ValueCheck check;
    private Comparison comparison;
    private Predicate<Object> nativeValues = value -> true;
    private String select = "{0}";
    private String value = "{0}";
    private String insert = "?";
    private String advice = "";
    private boolean instant;
    private boolean addsNulls;
    private boolean sortable = true;
    private boolean computable = true;

    private TypeMapping(DataType type) {
        this.type = type;
        this.reader = JdbcValues.reader(type);
        this.writer = JdbcValues.writer(type);
        this.check = type.isTemporal()
                ? COMMON_YEARS
                : type.kind() == Kind.CHAR ? ValueCheck.noTrailingSpace() : ValueCheck.NONE;
        this.comparison = type.isExactNumber() || type.isTemporal() || type.kind() == Kind.BOOLEAN
                ? Comparison.EXACT
                : type.isFloating() || (type.isText() && type.kind() != Kind.CHAR)
                        ? Comparison.BY_VALUE
                        : Comparison.NONE;
    }

    /**
     * Reads and writes a type with the usual JDBC methods. Booleans, exact numbers and dates compare {@link
     * Comparison#EXACT}, and dates hold the years 1 to 9999. Floating-point numbers and text compare {@link
     * Comparison#BY_VALUE}. CHAR is read without its padding; it and all other types compare {@link Comparison#NONE}.
     */
    public static TypeMapping of(DataType type) {
        return new TypeMapping(type);
    }

    /** A column that DESCRIBE lists and no query can use. */
    public static TypeMapping unsupported() {
        return of(DataType.UNSUPPORTED);
    }

    /** STRING, for a value that the driver turns into text and the source does not compare as text. */
    public static TypeMapping driverText() {
        return of(DataType.STRING).compared(Comparison.NONE);
    }

    /** A DATE or DATETIME that travels as ISO text, for a driver that would pass it through the JVM's zone or calendar. */
    public static TypeMapping viaText(DataType type) {
        return of(type).readBy((row, column, target) -> target.append(row.getString(column)))
                .writtenBy((statement, at, source, row) -> statement.setString(
                        at, new TextBuffer().append(source, row).toString()));
    }

    /** STRING in the hex form, for bytes. */
    public static TypeMapping binary() {
        return driverText()
                .readBy((row, column, target) -> target.append(row.getBytes(column)))
                .writtenBy(
                        (statement, at, source, row) -> statement.setBytes(at, Values.fromHex(source.getString(row))));
    }

    /** The DECIMAL for a source's precision and scale, of either sign; STRING if that needs over 38 digits. */
    public static TypeMapping decimal(int precision, int scale) {
        int digits = Math.max(precision, scale) - Math.min(scale, 0);
        if (digits > DataType.MAX_DECIMAL_DIGITS) {
            return numberAs(DataType.STRING).checked(JdbcValues.scaled(precision, scale));
        }
        TypeMapping mapping = of(DataType.decimal(digits, Math.max(scale, 0)));
        return scale < 0 || scale > precision ? mapping.checked(JdbcValues.scaled(precision, scale)) : mapping;
    }

    /** A number with no fixed scale, as the catalog's {@code unbounded_decimal_type}. */
    public static TypeMapping unboundedDecimal(CatalogContext catalog) {
        return numberAs(catalog.unboundedDecimalType())
                .advising("Set the catalog's unbounded_decimal_type to another DECIMAL, to STRING or to DOUBLE");
    }

    private static TypeMapping numberAs(DataType type) {
        return of(type).compared(Comparison.NONE)
                .readBy(JdbcValues::readNumberText)
                .writtenBy(JdbcValues::writeNumberText);
    }

    public TypeMapping readBy(ValueReader other) {
        return with(copy -> copy.reader = other);
    }

    public TypeMapping writtenBy(ValueWriter other) {
        return with(copy -> copy.writer = other);
    }

    /** Writes text with {@code setNString}, for a driver that would pass it through the database's character set. */
    public TypeMapping national() {
        return writtenBy((statement, at, source, row) -> statement.setNString(at, source.getString(row)));
    }

    /** Treats a STRING as CHAR is treated: it is read without its padding, and a trailing space is not written. */
    public TypeMapping padded() {
        return readBy(JdbcValues::readUnpadded).checked(ValueCheck.noTrailingSpace());
    }

    /** Adds a check on written values. */
    public TypeMapping checked(ValueCheck other) {
        return with(copy -> copy.check = check.and(other));
    }

    /** Replaces the checks on written values. */
    public TypeMapping checkedOnly(ValueCheck other) {
        return with(copy -> copy.check = other);
    }

    public TypeMapping compared(Comparison other) {
        return with(copy -> copy.comparison = other);
    }

    /** Compares natively only with the constants that pass the test, such as those that the column's charset has. */
    public TypeMapping compared(Comparison other, Predicate<Object> constants) {
        return compared(other).with(copy -> copy.nativeValues = constants);
    }

    /** What a select list holds in place of the bare column. Its result is what the reader gets. */
    public TypeMapping selectedAs(String template) {
        return with(copy -> copy.select = template);
    }

    /** The column as an operand: the very value that Braid reads, in the source's usual type for the Braid type. */
    public TypeMapping valuedAs(String template) {
        return with(copy -> copy.value = template);
    }

    /** What a VALUES list holds in place of a bare {@code ?}. */
    public TypeMapping insertedAs(String template) {
        return with(copy -> copy.insert = template);
    }

    /** What the user can do about a value that cannot be read: see {@link ReadRequest.Output#unreadable}. */
    public TypeMapping advising(String sentence) {
        return with(copy -> copy.advice = sentence);
    }

    /** Marks a DATETIME as an instant. The plugin reads and writes it as UTC, and the engine shifts it. */
    public TypeMapping asInstant() {
        return with(copy -> copy.instant = true);
    }

    /** Marks a type with values that read as NULL, as zero dates do. Its {@link #value()} must be NULL for them too. */
    public TypeMapping addingNulls() {
        return with(copy -> copy.addsNulls = true);
    }

    /** Marks long values that the source filters exactly, but sorts and groups by a prefix. The engine does both. */
    public TypeMapping unsortable() {
        return with(copy -> copy.sortable = false);
    }

    public DataType type() {
        return type;
    }

    public ValueReader reader() {
        return reader;
    }

    public ValueWriter writer() {
        return writer;
    }

    public ValueCheck check() {
        return check;
    }

    public Comparison comparison() {
        return comparison;
    }

    /** Whether {@link #comparison()} holds against this constant. */
    public boolean comparesNatively(Object constant) {
        return nativeValues.test(constant);
    }

    public String select() {
        return select;
    }

    public String value() {
        return value;
    }

    public String insert() {
        return insert;
    }

    public String advice() {
        return advice;
    }

    public boolean isInstant() {
        return instant;
    }

    public boolean addsNulls() {
        return addsNulls;
    }

    /** Marks a type whose native {@code =} finds its rows and maybe more, and for which the source has no exact value. */
    public TypeMapping searchedOnly() {
        return compared(Comparison.EQUALITY_IS_SUPERSET).with(copy -> copy.computable = false);
    }

    /** Whether expressions may work on {@link #value()}. */
    public boolean isComputable() {
        return computable && comparison != Comparison.NONE;
    }

    public boolean isSortable() {
        return sortable;
    }

    private TypeMapping with(Consumer<TypeMapping> change) {
        try {
            TypeMapping copy = (TypeMapping) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
