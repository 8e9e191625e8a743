package dev.braid.jdbc;

import java.sql.ParameterMetaData;
import java.sql.Types;

/** A parameter takes its type from its value, so only their number is known beforehand. */
record BraidParameterMetaData(int count) implements ParameterMetaData, Unwrapping {
    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int getParameterMode(int index) {
        return parameterModeIn;
    }

    @Override
    public int getParameterType(int index) {
        return Types.JAVA_OBJECT;
    }

    @Override
    public String getParameterTypeName(int index) {
        return "ANY";
    }

    @Override
    public String getParameterClassName(int index) {
        return Object.class.getName();
    }

    @Override
    public int isNullable(int index) {
        return parameterNullableUnknown;
    }

    @Override
    public boolean isSigned(int index) {
        return true;
    }

    @Override
    public int getPrecision(int index) {
        return 0;
    }

    @Override
    public int getScale(int index) {
        return 0;
    }
}
