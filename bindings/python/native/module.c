// Calls any function of table.h with Python's numbers, buffers and capsules. It knows the types of
// the arguments and nothing of their meaning: counts, locks and lifetimes are the package's care.
#include <Python.h>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

#include "table.h"

static const char function_type[] = "carom function";

/// The arguments of one call, and the buffers that they point into.
typedef struct {
    argument arguments[MAX_PARAMETERS];
    Py_buffer buffers[MAX_PARAMETERS];
    size_t buffer_count;
} frame;

static bool misuse(const char *cause)
{
    PyErr_SetString(PyExc_TypeError, cause);
    return false;
}

static bool take_buffer(frame *f, const parameter *p, PyObject *given, argument *taken)
{
    Py_buffer *buffer = &f->buffers[f->buffer_count];
    if (PyObject_GetBuffer(given, buffer, p->kind == OUTPUT ? PyBUF_WRITABLE : PyBUF_SIMPLE) < 0)
        return false;
    f->buffer_count++;
    taken->pointer = buffer->buf;
    size_t length = (size_t)buffer->len;
    bool fits = p->kind == VALUE ? length == p->size : length % p->size == 0;
    return fits || misuse("a buffer's length does not suit its type");
}

static bool take(frame *f, const parameter *p, PyObject *given, argument *taken)
{
    switch (p->kind) {
    case INTEGER:
        taken->integer = PyLong_AsUnsignedLongLong(given);
        return !PyErr_Occurred() &&
               (p->size == sizeof taken->integer || taken->integer >> 8 * p->size == 0 ||
                misuse("an integer does not fit its type"));
    case REAL:
        taken->real = PyFloat_AsDouble(given);
        return !PyErr_Occurred();
    case OBJECT:
        taken->pointer = given == Py_None ? NULL : PyCapsule_GetPointer(given, p->type);
        return !PyErr_Occurred();
    default:
        return (given == Py_None && p->kind != VALUE) || take_buffer(f, p, given, taken);
    }
}

static bool take_all(frame *f, const function *callee, PyObject *const *given, Py_ssize_t count)
{
    for (size_t k = 0; k < callee->parameter_count; k++) {
        f->arguments[k].pointer = NULL;
        if (callee->parameters[k].kind == MADE)
            continue;
        if (count-- == 0)
            return misuse("too few arguments");
        if (!take(f, &callee->parameters[k], *given++, &f->arguments[k]))
            return false;
    }
    return count == 0 || misuse("too many arguments");
}

typedef struct {
    const parameter *made_as;
    int process;
} ownership;

static void destroy_object(PyObject *capsule)
{
    ownership *owned = PyCapsule_GetContext(capsule);
    // The child of a fork lacks the object's threads, and would wait for them for ever.
    if (owned->process == getpid())
        owned->made_as->destroy(PyCapsule_GetPointer(capsule, owned->made_as->type));
    PyMem_Free(owned);
}

static PyObject *own(const parameter *p, void *object)
{
    ownership *owned = PyMem_Malloc(sizeof *owned);
    PyObject *capsule = owned ? PyCapsule_New(object, p->type, destroy_object) : NULL;
    if (capsule == NULL) {
        PyMem_Free(owned);
        p->destroy(object);
        return PyErr_NoMemory();
    }
    *owned = (ownership){p, getpid()};
    PyCapsule_SetContext(capsule, owned);
    return capsule;
}

static PyObject *run(frame *f, const function *callee, bool is_long)
{
    PyThreadState *thread = is_long ? PyEval_SaveThread() : NULL;
    uint64_t result = callee->call(f->arguments);
    if (is_long)
        PyEval_RestoreThread(thread);
    for (size_t k = 0; k < callee->parameter_count; k++)
        if (callee->parameters[k].kind == MADE && result == CAROM_OK)
            return own(&callee->parameters[k], f->arguments[k].pointer);
    return PyLong_FromUnsignedLongLong(result);
}

static PyObject *call(PyObject *Py_UNUSED(module), PyObject *const *given, Py_ssize_t count)
{
    const function *callee = PyCapsule_GetPointer(count < 2 ? NULL : given[0], function_type);
    if (callee == NULL)
        return NULL;
    frame f;
    f.buffer_count = 0;
    PyObject *result =
        take_all(&f, callee, given + 2, count - 2) ? run(&f, callee, given[1] == Py_True) : NULL;
    while (f.buffer_count > 0)
        PyBuffer_Release(&f.buffers[--f.buffer_count]);
    return result;
}

static PyObject *address(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    void *object = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
    return object == NULL ? NULL : PyLong_FromVoidPtr(object);
}

static PyObject *view(PyObject *Py_UNUSED(module), PyObject *given)
{
    PyObject *start;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(given, "On", &start, &length))
        return NULL;
    char *memory = length == 0 ? "" : PyLong_AsVoidPtr(start);
    return PyErr_Occurred() ? NULL : PyMemoryView_FromMemory(memory, length, PyBUF_READ);
}

static PyObject *text(PyObject *Py_UNUSED(module), PyObject *start)
{
    const char *string = PyLong_AsVoidPtr(start);
    return PyErr_Occurred() ? NULL : PyBytes_FromString(string == NULL ? "" : string);
}

/// Gives up its reference to the row, which may be null after a failure.
static bool append(PyObject *list, PyObject *row)
{
    bool appended = row != NULL && PyList_Append(list, row) == 0;
    Py_XDECREF(row);
    return appended;
}

static PyObject *describe(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    PyObject *lists = Py_BuildValue("[][][]");
    bool ok = lists != NULL;
    for (const function *f = functions; ok && f->name; f++)
        ok = append(PyTuple_GetItem(lists, 0),
                    Py_BuildValue("sN", f->name, PyCapsule_New((void *)f, function_type, NULL)));
    for (const field *f = fields; ok && f->name; f++)
        ok = append(PyTuple_GetItem(lists, 1),
                    Py_BuildValue("sssnnnn", f->owner, f->name, f->type, (Py_ssize_t)f->owner_size,
                                  (Py_ssize_t)f->offset, (Py_ssize_t)f->size,
                                  (Py_ssize_t)f->item_size));
    for (const constant *c = constants; ok && c->name; c++)
        ok = append(PyTuple_GetItem(lists, 2),
                    Py_BuildValue("ssd", c->enumeration, c->name, c->value));
    if (!ok)
        Py_CLEAR(lists);
    return lists;
}

// _core.pyi says what each of these does.
static PyMethodDef methods[] = {
    {"call", (PyCFunction)(void (*)(void))call, METH_FASTCALL, NULL},
    {"address", address, METH_O, NULL},
    {"view", view, METH_VARARGS, NULL},
    {"text", text, METH_O, NULL},
    {"describe", describe, METH_NOARGS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "carom", .m_methods = methods};

PyMODINIT_FUNC MODULE_INIT(void);
PyMODINIT_FUNC MODULE_INIT(void) { return PyModuleDef_Init(&definition); }
