package io.plimsoll.decode.document;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.yaml.snakeyaml.error.Mark;

/** Refuses what the YAML scanner handles badly: very long lines and control characters. */
final class YamlText extends FilterReader {
    private int line = 1;
    private int column;
    private char previous;

    /** The scanner's lines, counted from 0, that end in one of the line breaks that only YAML 1.1 has. */
    private int[] falseLineEnds = new int[0];

    private int falseLines;
    private int scannerLine;

    YamlText(Reader text) {
        super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) {
            char next = buffer[i];
            countScannerLine(next);
            column = next == '\n' || next == '\r' ? 0 : column + 1;
            if (next == '\n') {
                line++;
            } else if (column > InputLimits.YAML_LINE_CHARS) {
                throw new InputTooLargeException("line " + line + ": a line of YAML must not be longer than 2 MiB");
            } else if (next < ' ' && next != '\t' && next != '\r') {
                throw new SyntaxException(
                        "YAML", line, column, "found control character U+%04X; is this a text file?".formatted((int)
                                        next));
            }
        }
        return count;
    }

    private void countScannerLine(char next) {
        if (next == '\u0085' || next == '\u2028' || next == '\u2029') {
            if (falseLines == falseLineEnds.length) {
                falseLineEnds = Arrays.copyOf(falseLineEnds, falseLines * 2 + 1);
            }
            falseLineEnds[falseLines++] = scannerLine++;
        } else if (next == '\r' || (next == '\n' && previous != '\r')) {
            scannerLine++;
        }
        previous = next;
    }

    /** The line as an editor counts it, from 1. */
    int lineOf(Mark mark) {
        int found = Arrays.binarySearch(falseLineEnds, 0, falseLines, mark.getLine());
        return mark.getLine() + 1 - (found < 0 ? -found - 1 : found);
    }

    int line() {
        return line;
    }
}
