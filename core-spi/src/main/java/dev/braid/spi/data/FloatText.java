package dev.braid.spi.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Spells a floating-point number in the fewest digits that read back as it. */
final class FloatText {
    private FloatText() {}

    static String shortest(float value) {
        if (!Float.isFinite(value) || value == 0) {
            return special(value);
        }
        BigDecimal digits = new BigDecimal(Float.toString(value)).stripTrailingZeros();
        // Before Java 19, toString can give a digit more than is needed.
        while (digits.precision() > 1 && shorter(digits, value).floatValue() == value) {
            digits = shorter(digits, value);
        }
        return spelled(digits);
    }

    static String shortest(double value) {
        if (!Double.isFinite(value) || value == 0) {
            return special(value);
        }
        BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
        while (digits.precision() > 15 && shorter(digits, value).doubleValue() == value) {
            digits = shorter(digits, value);
        }
        return spelled(digits);
    }

    // Rounding the digits themselves would round twice: 2147483648 would go by 2.14748365e9 to 2.1474837e9.
    private static BigDecimal shorter(BigDecimal digits, double value) {
        MathContext fewer = new MathContext(digits.precision() - 1, RoundingMode.HALF_EVEN);
        return new BigDecimal(value).round(fewer).stripTrailingZeros();
    }

    private static String special(double value) {
        return value == 0 ? "0" : Double.toString(value);
    }

    private static String spelled(BigDecimal digits) {
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return digits.toPlainString();
        }
        return digits.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }
}
