#!/usr/bin/env bash
# The HTML report, opened from disk in Chromium.
# shellcheck source=tests/conformance/helpers.sh
. "$(dirname "$0")/helpers.sh"

# One FFT whose ports to GLSL go wrong, and one pipeline whose every name tries to be markup.
scaling work/odd 0.25
attack='<img src=x onerror="document.title=1">'
echo "# </pre>$attack" >>work/odd/scale.fp
sed -i '/^END$/d; $a END' work/odd/scale.fp
cp -r "$SOURCE_DIR/examples/sobel" picture
chmod -R u+w picture
cat >work/cases.yaml <<END
version: 1
cases:
  - {name: noise/256, fft: {length: 256}, inputs: {in: {signal: noise}}}
  - {name: noise/4096, fft: {length: 4096}, inputs: {in: {signal: noise}}}
  - {name: '$attack', pipeline: odd}
END
expect 1 glstep check work --level gl13,gles2 --step retained,glsl --html report --junit r.xml \
    --runner "$(faulty gl20 --replace 'gl_FragData[1] = ' 'gl_FragData[1] =-')"
python3 -c 'import xml.dom.minidom as xml; xml.parse("r.xml")'
# A picture whose golden has one wrong pixel, at (5, 3).
convert picture/filtered.png -fill '#ff00ff' -draw 'point 5,3' PNG32:picture/filtered.png
expect 1 glstep check picture --level gl13 --html pictured
/usr/bin/python3 "$SOURCE_DIR/tests/conformance/html_test.py" report/index.html "$attack" \
    pictured/index.html
