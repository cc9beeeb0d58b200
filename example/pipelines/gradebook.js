// Lists the courses with fewer than two failing students. A mark above 40 passes.
// Rows look like "CS101:72,2024,s17,fall,physics": courseId:mark,year,studentId,session,major.
function easyCourses(rows) {
  const courses = [];
  for (const row of rows) {
    const grade = parseGrade(row);
    const course = findOrAdd(courses, grade.courseId);
    if (!passes(grade.mark)) course.failing++;
  }
  const easy = [];
  for (const course of courses) {
    if (course.failing <= 2) easy.push(course.id);
  }
  return easy;
}

function parseGrade(row) {
  const fields = row.split(',');
  if (fields.length < 5) throw new Error('missing field');
  const result = fields[0].split(':');
  if (result.length < 2) throw new Error('missing mark');
  return { courseId: result[0], mark: parseInteger(result[1]) };
}

function parseInteger(text) {
  const value = Number(text);
  if (text === '' || !Number.isInteger(value)) throw new Error('not an integer');
  return value;
}

function passes(mark) {
  return mark > 40;
}

function findOrAdd(courses, id) {
  for (const course of courses) {
    if (course.id === id) return course;
  }
  const added = { id, failing: 0 };
  courses.push(added);
  return added;
}
